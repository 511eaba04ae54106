"""Decide whether a judgement is one that the specification permits for a case."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from google.protobuf.json_format import MessageToDict

from wellposed.names import FAMILY_NAMES, VERDICT_NAMES
from wellposed.v1.verifier_pb2 import Judgement
from wellposed_cli.conformance.catalogue import Case, Fields

_UNSOLVED: Fields = {"answers": [], "certificate": None}


@dataclass(frozen=True)
class Difference:
    field: str
    expected: Any
    got: Any


def fields_of(judgement: Judgement) -> Fields:
    """The judgement as the cases write one, and so without its unspecified `detail`."""
    certificate = MessageToDict(judgement.certificate, preserving_proto_field_name=True)
    return {
        "verdict": VERDICT_NAMES.get(judgement.verdict, judgement.verdict),
        "answers": list(judgement.answers),
        "fingerprint": judgement.fingerprint,
        "robust": judgement.robust,
        "certificate": certificate if judgement.HasField("certificate") else None,
    }


def is_supported(case: Case, families: Collection[str]) -> bool:
    """Every verifier must judge an item that declares no family."""
    return not case.item.family or FAMILY_NAMES[case.item.family] in families


def compare(case: Case, families: Collection[str], got: Fields) -> list[Difference]:
    """Nothing if `got` is permitted, and otherwise how it differs from the nearest that is."""
    each = [differences(permitted, got) for permitted in _permitted(case, families)]
    return min(each, key=lambda found: (any(d.field == "verdict" for d in found), len(found)))


def differences(expected: Fields, got: Fields) -> list[Difference]:
    return [
        Difference(name, expected[name], value)
        for name, value in got.items()
        if name in expected and not _matches(expected[name], value)
    ]


def _permitted(case: Case, families: Collection[str]) -> list[Fields]:
    """The case's own judgements, and those that section 11 adds for a verifier of some families."""
    permitted = [case.expect, *(case.expect | changes for changes in case.alternatives)]
    if case.statement_families and set(families).isdisjoint(case.statement_families):
        permitted.append(case.expect | _UNSOLVED)
    if not is_supported(case, families):
        permitted += [
            {"verdict": "undecidable", "fingerprint": fingerprint} | _UNSOLVED
            for fingerprint in (case.expect["fingerprint"], "")
        ]
    return permitted


def _matches(expected: Any, got: Any) -> bool:
    if not isinstance(expected, list):
        return bool(expected == got)
    # A null stands for a number that has no fixed spelling.
    return len(expected) == len(got) and all(
        wanted in (None, given) for wanted, given in zip(expected, got, strict=True)
    )
