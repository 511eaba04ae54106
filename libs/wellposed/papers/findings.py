"""Compare what a paper claims with what a verifier found."""

from collections.abc import Sequence
from dataclasses import dataclass

from google.protobuf.json_format import MessageToJson

from wellposed.names import FAMILIES, VERDICT_NAMES
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED, Item
from wellposed.v1.verifier_pb2 import Judgement


@dataclass(frozen=True)
class Failure:
    """An item that does not hold. `fault` is a verdict, or names the claim that is false."""

    number: int
    fault: str
    detail: str

    def __str__(self) -> str:
        return f"item {self.number}: {self.fault}: {self.detail}"


def failures(items: Sequence[Item], judgements: Sequence[Judgement]) -> list[Failure]:
    """The items that fail, numbered from 1. A claim that an item leaves out is not checked."""
    return [
        Failure(number, *fault)
        for number, (item, found) in enumerate(zip(items, judgements, strict=True), 1)
        if (fault := _fault(item, found))
    ]


def _fault(item: Item, found: Judgement) -> tuple[str, str] | None:
    if found.verdict != VERDICT_WELL_POSED:
        return VERDICT_NAMES.get(found.verdict, "unknown-verdict"), _cause(item) or found.detail
    if item.fingerprint and item.fingerprint != found.fingerprint:
        return "fingerprint-mismatch", f"the statement's fingerprint is {found.fingerprint}"
    if item.HasField("certificate") and item.certificate != found.certificate:
        shown = MessageToJson(found.certificate, preserving_proto_field_name=True, indent=None)
        return "certificate-mismatch", f"the verifier's certificate is {shown}"
    if item.HasField("robust") and item.robust != found.robust:
        return "robustness-mismatch", f"the statement is {'robust' if found.robust else 'fragile'}"
    return None


def _cause(item: Item) -> str:
    """What reading left blank, which a verifier can only describe as blank."""
    if not item.family:
        return f'its "family" is none of {", ".join(FAMILIES)}'
    if not item.statement:
        return 'it has no "statement", nor a "payload" of numbers that fits its family'
    return ""


def take_findings(item: Item, found: Judgement) -> None:
    """Give a well-posed item its answers in the verifier's spelling, and all else that it found."""
    item.answers[:] = found.answers
    item.fingerprint, item.robust = found.fingerprint, found.robust
    item.certificate.CopyFrom(found.certificate)
