"""Run a schema's job from a terminal."""

import contextlib
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from wellposed.client import Client, WellposedError
from wellposed.v1.generator_pb2 import CancelJobRequest, Job, JobInput
from wellposed_cli import files
from wellposed_cli.exits import BadInput, warn

if TYPE_CHECKING:
    from rich.progress import Progress

# A schema of the largest size is up to four times as large on disk, as UTF-32.
_MEGABYTES = 5
_QUIET_SECONDS = 0.5


def job_input(schema: str, limit: int) -> JobInput:
    """A file if there is one of that name, and otherwise a bundled schema."""
    path = Path(schema)
    # A folder may well be named after its schema: `--schema quadratic --out quadratic`.
    if schema == path.stem and (path.is_dir() or not path.exists()):
        return JobInput(bundled_schema=schema, limit=limit)
    try:
        text, encoding = files.read_text(path, _MEGABYTES)
    except BadInput as error:
        raise BadInput(f"{error}; a schema is text of at most 1 MB") from None
    if not encoding.startswith("utf"):
        # Big5 and Shift JIS can pass for either, and their prose would be printed as nonsense.
        warn(f"{path} is not Unicode, and was read as {encoding}; to be sure, save it as UTF-8")
    return JobInput(schema_text=text, file_name=schema, limit=limit)


def run(client: Client, schema: JobInput) -> Job:
    display = _Display()
    try:
        return client.generate(schema, display.show)
    except KeyboardInterrupt:
        if display.job:
            with contextlib.suppress(WellposedError):
                client.generator.CancelJob(CancelJobRequest(name=display.job.name), timeout=2)
        raise
    except WellposedError as error:
        if error.reason == "SCHEMA_NOT_FOUND":
            raise BadInput(f"there is no file {schema.bundled_schema}, and {error}") from None
        raise
    finally:
        display.close()


class _Display:
    """A progress bar, once the work turns out to be long, and only at a terminal."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self._start = time.monotonic()
        self._bar: Progress | None = None

    def show(self, job: Job) -> None:
        if job.waiting_for and not (self.job and self.job.waiting_for == job.waiting_for):
            print(f"waiting for the {job.waiting_for} ...", file=sys.stderr)
        self.job = job
        if not sys.stderr.isatty() or time.monotonic() - self._start < _QUIET_SECONDS:
            return
        if self._bar is None:
            from rich import progress
            from rich.console import Console

            self._bar = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeRemainingColumn(),
                console=Console(stderr=True),
                transient=True,
            )
            self._bar.add_task(f"Certifying {job.schema.name}", total=None)
            self._bar.start()
        total = job.report.candidates or None
        self._bar.update(self._bar.task_ids[0], total=total, completed=job.report.judged)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
