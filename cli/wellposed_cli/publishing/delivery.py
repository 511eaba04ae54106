"""The steps that a paper and a class set share, from filling pools to placing files.

The ledger file and the paper's files are all drafted first, and then take their places, the
ledger first. So a paper is never there unrecorded, and a refusal, a full disk or Ctrl-C changes
nothing. A stored ledger records as the paper is made, so its entries are taken back instead.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from wellposed.client import Client, WellposedError
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.generator_pb2 import Job, JobInput
from wellposed.v1.ledger_pb2 import RemoveEntriesRequest
from wellposed_cli import files, interrupts, jobs
from wellposed_cli.exits import warn
from wellposed_cli.formats import ledger_file
from wellposed_cli.formats.ledger_file import LedgerFile
from wellposed_cli.publishing.destination import Destination


@dataclass(frozen=True)
class Made:
    """A paper or a class set that the assembler has made."""

    name: str
    fingerprints: Sequence[str]
    recorded: Sequence[tuple[LedgerUse, Sequence[str]]]
    """What each stored ledger has gained."""
    render: Callable[[], Mapping[str, bytes]]
    summarise: Callable[[], None]


def fill_pools(client: Client, schemas: Sequence[JobInput]) -> list[str]:
    done = [jobs.run(client, schema) for schema in schemas]
    for job in done:
        _warn_of_rejections(job)
    return [job.pool for job in done]


def deliver(client: Client, make: Callable[[LedgerFile | None], Made], to: Destination) -> None:
    """`make` is given the ledger file to record in, if any, which is held until the end."""
    with _book(to) as book, files.Drafts() as drafts:
        made = None
        try:
            made = make(book)
            _write(made, book, drafts, to)
        except BaseException as error:
            if drafts.placed:
                # Somebody may hand out what is there, so it has to stay on record.
                if not isinstance(error, KeyboardInterrupt):
                    warn(f"{to.out} may hold a part of the new {to.noun}; it counts as handed out")
            elif to.has_stored_ledgers and not to.preview:
                if made:
                    # On a disk that the store shares, the drafts hold the room that it needs.
                    drafts.discard()
                    _take_back(client, made, to)
                elif isinstance(error, KeyboardInterrupt):
                    warn(f"no {to.noun} was written, but stored ledgers may have recorded one")
            raise
        finally:
            if made and drafts.committed:
                _report(made, book, to)


@contextmanager
def _book(to: Destination) -> Iterator[LedgerFile | None]:
    if to.record and not to.preview:
        with ledger_file.held(to.record) as book:
            yield book
    else:
        yield None


def _write(made: Made, book: LedgerFile | None, drafts: files.Drafts, to: Destination) -> None:
    rendered = made.render()
    to.check_free(rendered)
    old = to.files_there()
    if book:
        drafts.write(book.path, book.with_added(made.fingerprints))
    for name in to.file_names():
        drafts.write(to.out / name, rendered[name])
    with interrupts.put_off():
        drafts.commit()
        to.remove_stale(old)


def _take_back(client: Client, made: Made, to: Destination) -> None:
    """Nobody will see these problems, so they should not stay used up in stored ledgers."""
    # With an age, an entry may have been there before, and removing it would lose that.
    if to.max_age is None:
        with suppress(WellposedError, KeyboardInterrupt):
            for use, fingerprints in made.recorded:
                removal = RemoveEntriesRequest(ledger=use.name, fingerprints=fingerprints)
                client.ledgers.RemoveEntries(removal)
            return
    warn(f"the {to.noun} is stored as {made.name}, and its ledgers have recorded it")


def _report(made: Made, book: LedgerFile | None, to: Destination) -> None:
    if book and (met := len(book.fingerprints.intersection(made.fingerprints))):
        warn(f"{met} of these problems were in {book.path} already; --exclude leaves them out")
    made.summarise()
    if to.preview:
        print("This is a preview, so no ledger has recorded it.")


def _warn_of_rejections(job: Job) -> None:
    if job.report.rejected:
        warn(
            f"{job.input.file_name}: the verifier rejected {job.report.rejected:,} of "
            f"{job.report.candidates:,} candidates, and none of those is used; "
            "`wellposed check` says why"
        )
    if job.report.sampled:
        warn(f"{job.input.file_name}: drawing from a sample of {job.report.candidates:,} (--limit)")
