"""What the bundled schemas are, in teaching order.

Only a verifier can say how many unique items a schema has, and listing must not wait for one. So
catalogue.jsonl records each certified pool's counts and one of its items. A test compares the file
with the real pools, and rewrites it under `--update-goldens`.
"""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from wellposed.v1.generator_pb2 import BundledSchema, ListSchemasRequest, ListSchemasResponse
from wellposed.v1.item_pb2 import Item
from wellposed_generator import bundled, expansion, schema
from wellposed_runtime import paging


def page(request: ListSchemasRequest) -> ListSchemasResponse:
    size, entries = paging.page_size(request), _entries()
    if request.page_token:
        (last,) = paging.read_token(request.page_token, [str])
        names = [entry.name for entry in entries]
        if last not in names:
            raise paging.bad_token()
        entries = entries[names.index(last) + 1 :]
    token = paging.write_token([entries[size - 1].name]) if len(entries) > size else ""
    return ListSchemasResponse(schemas=entries[:size], next_page_token=token)


@cache
def _entries() -> tuple[BundledSchema, ...]:
    text = files(bundled).joinpath("catalogue.jsonl").read_text(encoding="utf-8")
    return tuple(_entry(json.loads(line)) for line in text.splitlines())


def _entry(row: dict[str, Any]) -> BundledSchema:
    loaded = schema.load(bundled.source(row["name"]))
    return BundledSchema(
        name=row["name"],
        schema=expansion.describe(loaded),
        grade=loaded.grade or 0,
        size=sum(row["levels"].values()),
        levels={int(level): count for level, count in row["levels"].items()},
        sample=Item(
            prompt=loaded.prompt,
            unknowns=loaded.unknowns,
            family=loaded.family,
            allow=loaded.allow,
            **row["sample"],
        ),
    )
