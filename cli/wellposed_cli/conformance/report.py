"""Write the outcome of a run, for a person or as JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from wellposed.names import FAMILY_NAMES, VERDICT_NAMES
from wellposed.v1.item_pb2 import Item
from wellposed_cli.conformance import catalogue
from wellposed_cli.conformance.runner import Failure, Outcome

_WIDEST = 200


def as_json(outcome: Outcome) -> str:
    return json.dumps(
        {
            "conforms": outcome.conforms,
            "spec_version": catalogue.SPEC_VERSION,
            "verifier": outcome.verifier,
            "families": outcome.families,
            "passed": outcome.passed,
            "unsupported": outcome.unsupported,
            "failed": len(outcome.failures),
            "not_run": outcome.not_run,
            "failures": [
                {
                    "id": failure.id,
                    "fault": failure.fault,
                    "note": failure.note,
                    "item": _item(failure.case.item) if failure.case else None,
                    "differences": list(map(asdict, failure.differences)),
                }
                for failure in outcome.failures
            ],
        },
        indent=2,
    )


def as_text(outcome: Outcome) -> str:
    blocks = [*map(_failure, outcome.failures), _summary(outcome)]
    return "\n\n".join("\n".join(lines) for lines in blocks)


def _failure(failure: Failure) -> Iterator[str]:
    yield f"FAIL {failure.id}"
    if failure.case:
        for name, value in _item(failure.case.item).items():
            yield f"  {name + ':':<11}{_shown(value)}"
    for difference in failure.differences:
        yield f"  expected {difference.field} {_shown(difference.expected)}"
        yield f"  got      {difference.field} {_shown(difference.got)}"
        if difference.field == "fingerprint" and failure.case and "shape" in failure.case.expect:
            yield f"  shape:     {_shown(failure.case.expect['shape'])}"
    yield f"  fault:     {failure.fault}. {failure.note}"


def _summary(outcome: Outcome) -> Iterator[str]:
    meanings = catalogue.faults()
    for fault, count in Counter(failure.fault for failure in outcome.failures).most_common():
        yield f"{count:>4} {fault}: {meanings[fault]}"
    counts = f"{outcome.passed} passed, {len(outcome.failures)} failed"
    yield f"{counts}, {outcome.not_run} could not be run." if outcome.not_run else f"{counts}."
    if outcome.unsupported:
        yield f"{outcome.unsupported} of the passes are in families that it does not declare."
    name = _shown(outcome.verifier) if outcome.verifier else "The verifier"
    spec = f"version {catalogue.SPEC_VERSION} of the specification"
    if outcome.conforms:
        yield f"{name} conforms to {spec}, for: {', '.join(outcome.families)}."
    else:
        yield f"{name} does not conform to {spec}."


def _item(item: Item) -> dict[str, Any]:
    return {
        "statement": item.statement,
        "unknowns": list(item.unknowns),
        "answers": list(item.answers),
        "family": FAMILY_NAMES.get(item.family),
        "allow": [VERDICT_NAMES[verdict] for verdict in item.allow],
    }


def _shown(value: Any) -> str:
    """As JSON, which shows stray spaces and keeps a target's control codes off the terminal."""
    text = json.dumps(value)
    if len(text) <= _WIDEST:
        return text
    return f"{text[:80]}...{text[-40:]} ({len(text) - 120:,} characters left out)"
