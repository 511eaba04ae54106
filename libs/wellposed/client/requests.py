"""The steps from a schema to a paper that need no network, for both clients."""

import os
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias, TypedDict, TypeVar, cast

from wellposed.client.errors import JobFailed, Unreachable
from wellposed.text import decode
from wellposed.v1.assembler_pb2 import CreatePaperRequest, LedgerUse, RenderPaperRequest
from wellposed.v1.generator_pb2 import (
    JOB_STATE_RUNNING,
    JOB_STATE_SUCCEEDED,
    CreateJobRequest,
    Job,
    JobInput,
)
from wellposed.v1.paper_pb2 import Paper, Quotas

T = TypeVar("T")

Schema: TypeAlias = str | os.PathLike[str] | JobInput
"""A bundled schema's name, a schema's text, the Path of a file, or a whole JobInput."""


class PaperOptions(TypedDict, total=False):
    """What a paper must be. CreatePaperRequest, in assembler.proto, explains each."""

    count: int
    levels: Mapping[int, int]
    parallel_to: Paper
    seed: int | None
    caps: Mapping[str, int]
    ledgers: Sequence[str | LedgerUse]
    exclude_fingerprints: Iterable[str]
    robust_first: bool
    title: str
    language: str
    preview: bool
    request_id: str


def job_request(schema: Schema) -> CreateJobRequest:
    """A plain string is never taken for a path, so a user's text cannot name the caller's files."""
    if isinstance(schema, JobInput):
        return CreateJobRequest(input=schema)
    if isinstance(schema, os.PathLike):
        text = decode(Path(schema).read_bytes())
        return CreateJobRequest(input=JobInput(schema_text=text, file_name=Path(schema).name))
    if len(schema.split()) == 1:
        return CreateJobRequest(input=JobInput(bundled_schema=schema))
    return CreateJobRequest(input=JobInput(schema_text=schema))


def as_list(schemas: Schema | Sequence[Schema]) -> Sequence[Schema]:
    return [schemas] if isinstance(schemas, str | os.PathLike | JobInput) else schemas


def paper_request(pools: Sequence[str], options: PaperOptions) -> CreatePaperRequest:
    if unknown := options.keys() - PaperOptions.__annotations__:
        raise TypeError(f"unknown options: {', '.join(sorted(unknown))}")
    if len(options.keys() & {"count", "levels", "parallel_to"}) != 1:
        raise TypeError("give one of count, levels and parallel_to")
    quotas = Quotas(count=options.get("count", 0), levels=options.get("levels"))
    return CreatePaperRequest(
        pools=_listed(pools),
        quotas=None if "parallel_to" in options else quotas,
        parallel_to=options.get("parallel_to"),
        seed=options.get("seed"),
        caps=options.get("caps"),
        ledgers=[
            LedgerUse(name=use) if isinstance(use, str) else use
            for use in _listed(options.get("ledgers", ()))
        ],
        # A set's order differs between processes, and a repeated request must be the same.
        exclude_fingerprints=sorted(_listed(options.get("exclude_fingerprints", ()))),
        robust_first=options.get("robust_first", False),
        title=options.get("title", ""),
        language=options.get("language", ""),
        preview=options.get("preview", False),
        request_id=options.get("request_id", ""),
    )


def _listed(values: Iterable[T]) -> list[T]:
    """A bare string is a sequence too, but of letters."""
    return cast(list[T], [values]) if isinstance(values, str) else list(values)


def render_request(paper: Paper | str) -> RenderPaperRequest:
    if isinstance(paper, str):
        return RenderPaperRequest(name=paper)
    return RenderPaperRequest(paper=paper)


class JobWatch:
    """Raises when a job is no longer worth waiting for.

    A job may wait for a verifier as long as it likes, since those are scaled up from zero. One
    whose generator cannot reach a peer is given up on like any other call.
    """

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._well = time.monotonic()

    def check(self, job: Job) -> None:
        if job.state not in (JOB_STATE_RUNNING, JOB_STATE_SUCCEEDED):
            raise JobFailed(job)
        if job.waiting_for == "disk":
            raise Unreachable("disk", "the disk that holds the job's pool is full", "STORE_FULL")
        if job.waiting_for in ("", "verifier"):
            self._well = time.monotonic()
        elif time.monotonic() - self._well > self._patience:
            raise Unreachable(job.waiting_for, f"the job cannot reach the {job.waiting_for}")
