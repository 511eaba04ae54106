"""What `check` says of a pool."""

import json
from pathlib import Path

from wellposed.client import Client
from wellposed.names import FAMILY_NAMES, VERDICT_NAMES
from wellposed.papers.writing import item_fields
from wellposed.v1.assembler_pb2 import ListItemsRequest
from wellposed.v1.generator_pb2 import Job
from wellposed.v1.pool_pb2 import PoolReport
from wellposed_cli import files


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


def as_text(job: Job) -> str:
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
        lines += [
            f"{count:>10,} at level {level}" for level, count in sorted(report.levels.items())
        ]
    if report.rejected:
        lines += ["", "Rejected"]
    for rejection in report.rejections:
        example = rejection.example
        lines += [
            f"{rejection.count:>10,} {VERDICT_NAMES[rejection.verdict]}",
            f"{'':11}such as {example.statement}, declared: {', '.join(example.answers) or 'none'}",
            f"{'':11}{rejection.detail}",
        ]
    if not report.unique:
        cause = "every candidate was rejected" if report.candidates else "nothing passes `require`"
        lines += ["", f"The pool is empty: {cause}."]
    return "\n".join(lines)


def dump(client: Client, pool: str, path: Path) -> None:
    request = ListItemsRequest(pool=pool, page_size=1000)
    with files.replacing(path) as file:
        while True:
            page = client.pools.ListItems(request)
            for item in page.items:
                file.write(json.dumps(item_fields(item), ensure_ascii=False).encode() + b"\n")
            if not page.next_page_token:
                return
            request.page_token = page.next_page_token
