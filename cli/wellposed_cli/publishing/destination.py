"""The folder that a paper or a class set goes to, and the ledgers that it is drawn against."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from google.protobuf.duration_pb2 import Duration

from wellposed.client.requests import PaperOptions
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed_cli import files
from wellposed_cli.exits import BadInput, warn
from wellposed_cli.formats.ledger_file import LedgerFile

FILES = ("worksheet.html", "answers.html", "worksheet.md", "paper.json")
_ALL_SHEETS = "worksheets.html"


@dataclass(frozen=True)
class Destination:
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

    @property
    def has_stored_ledgers(self) -> bool:
        return bool(self.ledgers) or self.pupil_ledgers is not None

    @property
    def noun(self) -> str:
        return "set" if self.sheets else "paper"

    def check(self, *, has_store: bool) -> None:
        """Refuse, before any work is done, what would be refused after it."""
        for path in self.exclude:
            if not path.exists() and not self.records_in(path):
                raise BadInput(f"{path}: no such ledger; to start one, give it as --record too")
        if self.ledgers and not has_store:
            raise BadInput("--ledger needs --data or a server to keep it; or use --record FILE")
        if self.pupil_ledgers is not None and not has_store:
            raise BadInput("--pupil-ledgers needs --data or a server to keep them")
        if self.max_age is not None and not self.has_stored_ledgers:
            raise BadInput("--max-age needs --ledger: a ledger file's lines have no dates")
        own = [*self.file_names(), *self.files_there()]
        if self.record and any(self.records_in(self.out / name) for name in own):
            raise BadInput(f"{self.record} is one of the paper's own files; record in another")
        if self.has_stored_ledgers and not self.preview:
            # A stored ledger records as the paper is made, and little should fail after that.
            self.check_free(None)
            files.check_writable(self.out)

    def records_in(self, path: Path) -> bool:
        return self.record is not None and path.resolve() == self.record.resolve()

    def file_names(self) -> list[str]:
        if not self.sheets:
            return list(FILES)
        return [_ALL_SHEETS, "answers.html", *_sheet_files(self.sheets)]

    def files_there(self) -> list[str]:
        """The files of an earlier paper or set. Without a set, numbered folders may be anything."""
        sheets = self.sheets
        while (self.out / _ALL_SHEETS).exists() and (self.out / str(sheets + 1)).is_dir():
            sheets += 1
        names = [*FILES, _ALL_SHEETS, *_sheet_files(sheets)]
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
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                warn(f"{path} is left from before, and cannot be removed: {error.strerror}")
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
    return [f"{number}/{name}" for number in range(1, sheets + 1) for name in FILES]
