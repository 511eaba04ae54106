"""From schemas to a paper's files in a folder: what `gen` and `parallel` share.

The files are drafted first, then the ledger file is written, and then the files take their
places. So a paper is never there unrecorded, and a refusal or a full disk changes nothing.
"""

import json
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.duration_pb2 import Duration

from wellposed.client import Client, WellposedError
from wellposed.client.requests import PaperOptions
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.generator_pb2 import Job, JobInput
from wellposed.v1.ledger_pb2 import RemoveEntriesRequest
from wellposed.v1.paper_pb2 import Paper
from wellposed_cli import files, jobs, ledger_file
from wellposed_cli.exits import BadInput, warn
from wellposed_cli.ledger_file import LedgerFile

_FILES = ("worksheet.html", "answers.html", "worksheet.md", "paper.json")


@dataclass(frozen=True)
class Destination:
    """Where a paper goes, and which ledgers it is drawn against."""

    out: Path
    force: bool
    exclude: Sequence[Path]
    record: Path | None
    ledgers: Sequence[str]
    max_age: int | None
    preview: bool

    def check(self, *, has_store: bool) -> None:
        """Refuse, before any work is done, what would be refused after it."""
        for path in self.exclude:
            if not path.exists() and not self.records_in(path):
                raise BadInput(f"{path}: no such ledger; to start one, give it as --record too")
        if self.ledgers and not has_store:
            raise BadInput("--ledger needs --data or a server to keep it; or use --record FILE")
        if self.max_age is not None and not self.ledgers:
            raise BadInput("--max-age needs --ledger: a ledger file's lines have no dates")
        if self.record and any(self.records_in(self.out / name) for name in _FILES):
            raise BadInput(f"{self.record} is one of the paper's own files; record in another")
        if self.ledgers and not self.preview:
            # A stored ledger records as the paper is made, and little should fail after that.
            self.check_free(None)
            files.check_writable(self.out)

    def records_in(self, path: Path) -> bool:
        return self.record is not None and path.resolve() == self.record.resolve()

    def check_free(self, paper_json: bytes | None) -> None:
        """Writing the same paper again loses nothing."""
        there = [self.out / name for name in _FILES if (self.out / name).exists()]
        old = self.out / "paper.json"
        if there and not self.force and not (old in there and old.read_bytes() == paper_json):
            which = "a" if paper_json is None else "another"
            raise BadInput(f"{self.out} holds {which} paper already; use --force to overwrite it")

    def uses(self) -> list[LedgerUse]:
        age = None if self.max_age is None else Duration(seconds=self.max_age * 86_400)
        return [
            LedgerUse(name=f"ledgers/{name.removeprefix('ledgers/')}", max_age=age)
            for name in self.ledgers
        ]


def publish(
    client: Client, schemas: Sequence[JobInput], options: PaperOptions, to: Destination
) -> None:
    done = [jobs.run(client, schema) for schema in schemas]
    for job in done:
        _warn_of_rejections(job)
    with ExitStack() as stack:
        book = None
        if to.record and not to.preview:
            book = stack.enter_context(ledger_file.held(to.record))
        options |= {
            "exclude_fingerprints": _excluded(to, book),
            "ledgers": to.uses(),
            "preview": to.preview,
        }
        paper = client.assemble([job.pool for job in done], **options)
        try:
            _write(client.render(paper), paper, to, book)
        except BaseException:
            if to.ledgers and not to.preview:
                _take_back(client, paper, to)
            raise
    _summarise(paper, to, book)


def _excluded(to: Destination, book: LedgerFile | None) -> list[str]:
    found: set[str] = set()
    for path in to.exclude:
        if book and to.records_in(path):
            found |= book.fingerprints
        elif path.exists() or not to.records_in(path):
            found |= LedgerFile.read(path).fingerprints
    return sorted(found)


def _write(
    rendered: dict[str, bytes], paper: Paper, to: Destination, book: LedgerFile | None
) -> None:
    to.check_free(rendered["paper.json"])
    to.out.mkdir(parents=True, exist_ok=True)
    with ExitStack() as drafts:
        for name in _FILES:
            draft = drafts.enter_context(files.replacing(to.out / name))
            draft.write(rendered[name])
            draft.flush()
        if book:
            book.record(item.fingerprint for item in paper.items)


def _take_back(client: Client, paper: Paper, to: Destination) -> None:
    """Nobody will see this paper, so its problems should not stay used up in stored ledgers."""
    fingerprints = [item.fingerprint for item in paper.items]
    # With an age, an entry may have been there before, and removing it would lose that.
    if to.max_age is None:
        with suppress(WellposedError):
            for use in to.uses():
                removal = RemoveEntriesRequest(ledger=use.name, fingerprints=fingerprints)
                client.ledgers.RemoveEntries(removal)
            return
    warn(f"the paper is stored as {paper.name}, and its ledgers have recorded it")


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
    if book and (met := sum(item.fingerprint in book.fingerprints for item in paper.items)):
        warn(f"{met} of these problems were in {book.path} already; --exclude leaves them out")
    count = len(paper.items)
    print(f"Wrote {count} certified problem{'s' * (count != 1)} with seed {paper.seed}:")
    for name in _FILES:
        print(f"  {to.out / name}")
    if to.preview:
        print("This is a preview, so no ledger has recorded it.")
