"""The rules for a call as a whole, which no single case can test."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import grpc

from wellposed.names import FAMILY_NAMES
from wellposed.v1.item_pb2 import Certificate, Item
from wellposed.v1.verifier_pb2 import DescribeResponse, VerifyRequest
from wellposed_cli.conformance.catalogue import SPEC_VERSION, Case, Fields
from wellposed_cli.conformance.comparison import Difference, differences, fields_of
from wellposed_cli.conformance.target import CallFailed, Target

MOST_ITEMS = 1000
MOST_BYTES = 4 * 2**20

# Each case that was answered, with the judgement that it got in a call by itself.
Alone = Sequence[tuple[Case, Fields]]


@dataclass(frozen=True)
class Rule:
    id: str
    note: str
    check: Callable[[Target, DescribeResponse, Alone], Iterator[Difference]]


def check_description(description: DescribeResponse) -> Iterator[Difference]:
    if not 0 < len(description.verifier) <= 100:
        yield Difference("verifier", "a name of 1 to 100 characters", description.verifier)
    if description.spec_version != SPEC_VERSION:
        yield Difference("spec_version", SPEC_VERSION, description.spec_version)
    names = [FAMILY_NAMES.get(family, family) for family in description.families]
    if not names or not all(isinstance(name, str) for name in names):
        yield Difference("families", "one or more families", names)


def _empty(target: Target, description: DescribeResponse, _: Alone) -> Iterator[Difference]:
    name = target.verify([]).verifier
    if name != description.verifier:
        yield Difference("verifier", description.verifier, name)


def _full_batch(target: Target, _: DescribeResponse, alone: Alone) -> Iterator[Difference]:
    # Backwards and then round again, so each item has other neighbours, and some come twice.
    batch = list(islice(cycle(reversed(alone)), MOST_ITEMS))
    yield from _unchanged(target, [case.item for case, _ in batch], batch)


def _unread_fields(target: Target, _: DescribeResponse, alone: Alone) -> Iterator[Difference]:
    batch = alone[:MOST_ITEMS]
    items = [
        Item(
            id="0123456789abcdef",
            prompt="解方程：x = 12345",
            level=99,
            reasons=["none"],
            tags=["none"],
            fingerprint="7,7,7",
            robust=not judgement["robust"],
            certificate=Certificate(normal_form="x - 12345 = 0"),
        )
        for _, judgement in batch
    ]
    for item, (case, _judgement) in zip(items, batch, strict=True):
        item.MergeFrom(case.item)
    yield from _unchanged(target, items, batch)


def _large(target: Target, _: DescribeResponse, alone: Alone) -> Iterator[Difference]:
    for case, judgement in alone[:1]:
        request = VerifyRequest(items=[case.item])
        # A few bytes are left for the lengths that frame the prompt.
        request.items[0].prompt = "x" * (MOST_BYTES - request.ByteSize() - 16)
        yield from _unchanged(target, request.items, [(case, judgement)])


def _too_many(target: Target, _: DescribeResponse, __: Alone) -> Iterator[Difference]:
    try:
        target.verify([Item(statement="x = 1", unknowns=["x"], answers=["1"])] * (MOST_ITEMS + 1))
    except CallFailed as failed:
        if failed.code is not grpc.StatusCode.INVALID_ARGUMENT:
            raise
        expected = {"reason": "TOO_MANY_ITEMS", "domain": "wellposed"}
        got = {"reason": failed.info.reason, "domain": failed.info.domain}
        yield from differences(expected, got)
    else:
        yield Difference("call", "INVALID_ARGUMENT", "OK")


def _unchanged(target: Target, items: Sequence[Item], alone: Alone) -> Iterator[Difference]:
    """How the first judgement that has changed differs. One shift of order would change all."""
    for (case, before), judgement in zip(alone, target.verify(items).judgements, strict=True):
        if changes := differences(before, fields_of(judgement)):
            yield from (Difference(f"{d.field} of {case.id}", d.expected, d.got) for d in changes)
            return


RULES = (
    Rule("calls/empty", "An empty request gets no judgement, and the verifier's name.", _empty),
    Rule(
        "calls/1000-items",
        "1,000 items are judged in the order of the request, each just as it is alone.",
        _full_batch,
    ),
    Rule("calls/1001-items", "1,001 items are refused, with an ErrorInfo.", _too_many),
    Rule(
        "calls/unread-fields",
        "An item's id, prompt, fingerprint, robustness and certificate are not read.",
        _unread_fields,
    ),
    Rule("calls/4-mib", "A request may have 4 MiB.", _large),
)
