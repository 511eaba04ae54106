"""From schemas to a paper's files in a folder: what `gen` and `parallel` share.

The files are drafted first, then the ledger file is written, and then the files take their
places. So a paper is never there unrecorded, and a refusal or a full disk changes nothing.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.duration_pb2 import Duration

from wellposed.client import Client, WellposedError
from wellposed.client.requests import PaperOptions
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.generator_pb2 import Job, JobInput
from wellposed.v1.ledger_pb2 import RemoveEntriesRequest
from wellposed.v1.paper_pb2 import Paper
from wellposed_cli import files, jobs
from wellposed_cli.exits import BadInput, warn
from wellposed_cli.formats import ledger_file
from wellposed_cli.formats.ledger_file import LedgerFile

_FILES = ("worksheet.html", "answers.html", "worksheet.md", "paper.json")
_ALL_SHEETS = "worksheets.html"


@dataclass(frozen=True)
class Destination:
    """Where a paper or a class set goes, and which ledgers it is drawn against."""

    out: Path
    force: bool
    exclude: Sequence[Path]
    record: Path | None
    ledgers: Sequence[str]
    max_age: int | None
    preview: bool
    pupil_ledgers: str | None = None
    """What the names of the pupils' own stored ledgers begin with."""
    sheets: int = 0
    """How many a class set has. Zero for a paper."""

    def check(self, *, has_store: bool) -> None:
        """Refuse, before any work is done, what would be refused after it."""
        for path in self.exclude:
            if not path.exists() and not self.records_in(path):
                raise BadInput(f"{path}: no such ledger; to start one, give it as --record too")
        if self.ledgers and not has_store:
            raise BadInput("--ledger needs --data or a server to keep it; or use --record FILE")
        if self.pupil_ledgers is not None and not has_store:
            raise BadInput("--pupil-ledgers needs --data or a server to keep them")
        stored = bool(self.ledgers) or self.pupil_ledgers is not None
        if self.max_age is not None and not stored:
            raise BadInput("--max-age needs --ledger: a ledger file's lines have no dates")
        own = [*self.file_names(), *self.files_there()]
        if self.record and any(self.records_in(self.out / name) for name in own):
            raise BadInput(f"{self.record} is one of the paper's own files; record in another")
        if stored and not self.preview:
            # A stored ledger records as the paper is made, and little should fail after that.
            self.check_free(None)
            files.check_writable(self.out)

    def records_in(self, path: Path) -> bool:
        return self.record is not None and path.resolve() == self.record.resolve()

    def file_names(self) -> list[str]:
        if not self.sheets:
            return list(_FILES)
        return [_ALL_SHEETS, "answers.html", *_sheet_files(self.sheets)]

    def files_there(self) -> list[str]:
        """The files of an earlier paper or set. Without a set, numbered folders may be anything."""
        sheets = self.sheets
        while (self.out / _ALL_SHEETS).exists() and (self.out / str(sheets + 1)).is_dir():
            sheets += 1
        names = [*_FILES, _ALL_SHEETS, *_sheet_files(sheets)]
        return [name for name in names if (self.out / name).exists()]

    def check_free(self, rendered: Mapping[str, bytes] | None) -> None:
        """Writing the same paper again loses nothing."""
        there = self.files_there()
        if not there or self.force:
            return
        telling = [name for name in there if name.endswith(("paper.json", _ALL_SHEETS))]
        same = (
            rendered and (self.out / name).read_bytes() == rendered.get(name) for name in telling
        )
        if not (telling and all(same)):
            which = "a" if rendered is None else "another"
            what = "class set" if _ALL_SHEETS in there else "paper"
            raise BadInput(f"{self.out} holds {which} {what} already; use --force to overwrite it")

    def remove_stale(self, old: Iterable[str]) -> None:
        """A sheet that is left over from an earlier set would be handed out with the wrong key."""
        for name in set(old).difference(self.file_names()):
            path = self.out / name
            path.unlink(missing_ok=True)
            if path.parent != self.out:
                with suppress(OSError):  # it holds more, of ours or of the user's
                    path.parent.rmdir()

    def use(self, name: str) -> LedgerUse:
        age = None if self.max_age is None else Duration(seconds=self.max_age * 86_400)
        return LedgerUse(name=f"ledgers/{name.removeprefix('ledgers/')}", max_age=age)

    def uses(self) -> list[LedgerUse]:
        return [self.use(name) for name in self.ledgers]

    def options(self, book: LedgerFile | None) -> PaperOptions:
        excluded: set[str] = set()
        for path in self.exclude:
            if book and self.records_in(path):
                excluded |= book.fingerprints
            elif path.exists() or not self.records_in(path):
                excluded |= LedgerFile.read(path).fingerprints
        return PaperOptions(
            exclude_fingerprints=excluded, ledgers=self.uses(), preview=self.preview
        )


def _sheet_files(sheets: int) -> list[str]:
    return [f"{number}/{name}" for number in range(1, sheets + 1) for name in _FILES]


def publish(
    client: Client, schemas: Sequence[JobInput], options: PaperOptions, to: Destination
) -> None:
    pools = fill_pools(client, schemas)
    with ledger_book(to) as book:
        paper = client.assemble(pools, **(options | to.options(book)))
        try:
            _write(client.render(paper), paper, to, book)
        except BaseException:
            fingerprints = [item.fingerprint for item in paper.items]
            take_back(client, paper.name, [(use, fingerprints) for use in to.uses()], to)
            raise
    _summarise(paper, to, book)


def fill_pools(client: Client, schemas: Sequence[JobInput]) -> list[str]:
    done = [jobs.run(client, schema) for schema in schemas]
    for job in done:
        _warn_of_rejections(job)
    return [job.pool for job in done]


@contextmanager
def ledger_book(to: Destination) -> Iterator[LedgerFile | None]:
    """The ledger file to record in, if any, held until the block ends."""
    if to.record and not to.preview:
        with ledger_file.held(to.record) as book:
            yield book
    else:
        yield None


def _write(
    rendered: dict[str, bytes], paper: Paper, to: Destination, book: LedgerFile | None
) -> None:
    to.check_free(rendered)
    old = to.files_there()
    to.out.mkdir(parents=True, exist_ok=True)
    with ExitStack() as drafts:
        for name in _FILES:
            draft = drafts.enter_context(files.replacing(to.out / name))
            draft.write(rendered[name])
            draft.flush()
        if book:
            book.record(item.fingerprint for item in paper.items)
    to.remove_stale(old)


def take_back(
    client: Client, name: str, recorded: Sequence[tuple[LedgerUse, Sequence[str]]], to: Destination
) -> None:
    """Nobody will see these problems, so they should not stay used up in stored ledgers."""
    if to.preview or not recorded:
        return
    # With an age, an entry may have been there before, and removing it would lose that.
    if to.max_age is None:
        with suppress(WellposedError):
            for use, fingerprints in recorded:
                removal = RemoveEntriesRequest(ledger=use.name, fingerprints=fingerprints)
                client.ledgers.RemoveEntries(removal)
            return
    what = "set" if to.sheets else "paper"
    warn(f"the {what} is stored as {name}, and its ledgers have recorded it")


def warn_of_repeats(fingerprints: Iterable[str], book: LedgerFile | None) -> None:
    if book and (met := len(book.fingerprints.intersection(fingerprints))):
        warn(f"{met} of these problems were in {book.path} already; --exclude leaves them out")


def _warn_of_rejections(job: Job) -> None:
    if job.report.rejected:
        warn(
            f"{job.input.file_name}: the verifier rejected {job.report.rejected:,} of "
            f"{job.report.candidates:,} candidates, and none of those is used; "
            "`wellposed check` says why"
        )
    if job.report.sampled:
        warn(f"{job.input.file_name}: drawing from a sample of {job.report.candidates:,} (--limit)")


def _summarise(paper: Paper, to: Destination, book: LedgerFile | None) -> None:
    for tag, excess in sorted(paper.soft_cap_excess.items()):
        name = json.dumps(tag, ensure_ascii=False)
        warn(f"the soft cap on {name} is exceeded by {excess}; no paper exceeds the caps by less")
    warn_of_repeats((item.fingerprint for item in paper.items), book)
    count = len(paper.items)
    print(f"Wrote {count} certified problem{'s' * (count != 1)} with seed {paper.seed}:")
    for name in _FILES:
        print(f"  {to.out / name}")
    if to.preview:
        print("This is a preview, so no ledger has recorded it.")
