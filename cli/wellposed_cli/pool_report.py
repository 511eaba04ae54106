"""What `check` says of a pool."""

import json
from collections.abc import Sequence
from pathlib import Path

from wellposed.client import Client, pages
from wellposed.names import FAMILY_NAMES, VERDICT_NAMES
from wellposed.papers.writing import item_fields
from wellposed.v1.assembler_pb2 import ListItemsRequest
from wellposed.v1.generator_pb2 import ExplainRejectionsRequest, Job, RejectedValues
from wellposed.v1.item_pb2 import Item
from wellposed.v1.pool_pb2 import PoolReport
from wellposed_cli import files

_SAMPLES = 2
_INDENT = " " * 13


def as_json(report: PoolReport) -> str:
    return json.dumps(
        {
            "candidates": report.candidates,
            "rejected": report.rejected,
            "duplicates": report.duplicates,
            "unique": report.unique,
            "levels": dict(sorted(report.levels.items())),
            "rejects": {VERDICT_NAMES[r.verdict]: r.count for r in report.rejections},
            "sampled": report.sampled,
        }
    )


def samples(client: Client, job: Job) -> Sequence[Item]:
    """A few items of each level, the same on every run.

    They are a preview of a paper, which reads only what it draws, however large the pool is.
    """
    levels = {level: min(count, _SAMPLES) for level, count in job.report.levels.items()}
    if not levels:
        return []
    uncapped = {tag.name: sum(levels.values()) for tag in job.schema.tags}
    return client.assemble([job.pool], levels=levels, caps=uncapped, seed=0, preview=True).items


def rejected_values(client: Client, job: Job) -> Sequence[RejectedValues]:
    if not job.report.rejections:
        return []
    return client.generator.ExplainRejections(ExplainRejectionsRequest(name=job.name)).rejections


def as_text(job: Job, items: Sequence[Item], explained: Sequence[RejectedValues]) -> str:
    report = job.report
    sample = " (a fixed sample of a larger space; see --limit)" if report.sampled else ""
    lines = [
        f"{job.schema.name} ({FAMILY_NAMES[job.schema.family]})",
        f"{report.candidates:>10,} candidates{sample}",
        f"{report.rejected:>10,} rejected",
        f"{report.duplicates:>10,} duplicates",
        f"{report.unique:>10,} unique, each solved again by the verifier",
    ]
    if report.unique:
        lines += ["", "By level"]
    for level, count in sorted(report.levels.items()):
        lines.append(f"{count:>10,} at level {level}")
        lines += [line for item in items if item.level == level for line in _sample_lines(item)]
    if report.rejected:
        lines += ["", "Rejected"]
    for rejection, origin in zip(report.rejections, explained, strict=True):
        values = ", ".join(f"{each.name} = {each.value}" for each in origin.values)
        lines += [
            f"{rejection.count:>10,} {VERDICT_NAMES[rejection.verdict]}",
            f"{_INDENT}{rejection.example.statement}   declared: {_answers(rejection.example)}",
            f"{_INDENT}  from {values or 'no variables'}",
            f"{_INDENT}  {rejection.detail}",
        ]
    if not report.unique:
        cause = "every candidate was rejected" if report.candidates else "nothing passes `require`"
        lines += ["", f"The pool is empty: {cause}."]
    return "\n".join(lines)


def _sample_lines(item: Item) -> list[str]:
    tags = f"[{', '.join(item.tags)}]" if item.tags else ""
    notes = f"{'; '.join(item.reasons)} {tags}".strip()
    problem = f"{_INDENT}{item.statement}   answer: {_answers(item)}"
    return [problem, f"{_INDENT}  {notes}"] if notes else [problem]


def _answers(item: Item) -> str:
    return " or ".join(item.answers) or "no solution"


def dump(client: Client, pool: str, path: Path) -> None:
    request = ListItemsRequest(pool=pool, page_size=1000)
    with files.replacing(path) as file:
        for page in pages(client.pools.ListItems, request):
            for item in page.items:
                file.write(json.dumps(item_fields(item), ensure_ascii=False).encode() + b"\n")
