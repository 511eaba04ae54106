"""What a learner may have of their own rows. Whatever own_data.toml does not list is left out."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from wellposed_tutor import packaged
from wellposed_tutor.guard.gate import Gate
from wellposed_tutor.guard.passes import Screened
from wellposed_tutor.guard.stamp import STAMP


def listed() -> Mapping[str, Mapping[str, Sequence[str]]]:
    return packaged.toml(__package__, "own_data")


def line(table: str, row: Mapping[str, Any], released: bool) -> Screened:
    """`released` says whether the learner may know how the row's question was marked.

    >>> line("a_new_table", {"answer": "7"}, released=True).text
    '{"table": "a_new_table", "row": {}, "withheld": ["answer"]}'
    """
    lists = listed().get(table, {})
    paths = [*lists.get("own", ()), *(lists.get("verdicts", ()) if released else ())]
    kept = _picked(row, paths)
    labels = lists.get("labels", ())
    kept |= {column: Gate.label(row[column] or "").text for column in labels}
    withheld = [column for column in row if column not in (*paths, *labels)]
    whole = {"table": table, "row": kept, "withheld": withheld}
    return Screened(STAMP, json.dumps(whole, ensure_ascii=False))


def _picked(value: Any, paths: Sequence[str]) -> Any:
    if isinstance(value, list):
        return [_picked(each, paths) for each in value]
    if not isinstance(value, Mapping):
        return None
    kept = {}
    for key, inner in value.items():
        if key in paths:
            kept[key] = inner
        elif below := [p.removeprefix(f"{key}.") for p in paths if p.startswith(f"{key}.")]:
            kept[key] = _picked(inner, below)
    return kept
