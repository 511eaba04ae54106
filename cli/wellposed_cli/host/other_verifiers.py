"""Certification by another implementation, in place of ours or as a second opinion."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

import grpc

from wellposed import fingerprints
from wellposed.client import AsyncClient, Unreachable, WellposedError
from wellposed.names import VERDICT_NAMES
from wellposed.v1 import verifier_pb2 as pb
from wellposed.v1.item_pb2 import VERDICT_UNDECIDABLE, VERDICT_WELL_POSED, Item
from wellposed.v1.verifier_pb2_grpc import VerifierServiceServicer
from wellposed_runtime.errors import Invalid, ServiceError

log = logging.getLogger(__name__)

_FINDINGS = ("answers", "fingerprint", "robust", "certificate")
_LONGEST_NAME = 100
_LASTING = ("DEADLINE_EXCEEDED", "UNIMPLEMENTED")


class Verifier(Protocol):
    """A servicer of VerifierService. The queue's worker calls it too, without a context."""

    async def Verify(self, request: pb.VerifyRequest, context: Any, /) -> pb.VerifyResponse: ...

    async def Describe(
        self, request: pb.DescribeRequest, context: Any, /
    ) -> pb.DescribeResponse: ...


class Delegate(VerifierServiceServicer):
    """Its verdicts are trusted. Their form is not, since pools and ledgers keep them for years."""

    def __init__(self, client: AsyncClient) -> None:
        self._stub = client.verifier

    async def Verify(self, request: pb.VerifyRequest, _: object) -> pb.VerifyResponse:
        with _as_our_errors():
            found = await self._stub.Verify(pb.VerifyRequest(items=map(_bare, request.items)))
        if len(found.judgements) != len(request.items):
            raise ServiceError("VERIFIER_FAULT", "the other verifier did not judge each item once")
        for judgement in found.judgements:
            if judgement.verdict not in VERDICT_NAMES or (
                judgement.verdict == VERDICT_WELL_POSED
                and not fingerprints.is_fingerprint(judgement.fingerprint)
            ):
                _undecided(judgement, "the other verifier's judgement is not in the specified form")
        found.verifier = found.verifier[:_LONGEST_NAME] or "unnamed"
        return found

    async def Describe(self, request: pb.DescribeRequest, _: object) -> pb.DescribeResponse:
        with _as_our_errors():
            return await self._stub.Describe(request)


class Agreement(VerifierServiceServicer):
    """Well-posed only what both find so, with the same findings. The first's rejections stand."""

    def __init__(self, first: Verifier, second: Verifier) -> None:
        self._first = first
        self._second = second

    async def Verify(self, request: pb.VerifyRequest, context: object) -> pb.VerifyResponse:
        found = await self._first.Verify(request, context)
        other = await self._second.Verify(request, context)
        for ours, theirs in zip(found.judgements, other.judgements, strict=True):
            if ours.verdict == VERDICT_WELL_POSED and (objection := _objection(ours, theirs)):
                _undecided(ours, f"{other.verifier} does not agree: {objection}")
        found.verifier = f"{found.verifier} and {other.verifier}"[:_LONGEST_NAME]
        return found

    async def Describe(self, request: pb.DescribeRequest, context: object) -> pb.DescribeResponse:
        first = await self._first.Describe(request, context)
        second = await self._second.Describe(request, context)
        return pb.DescribeResponse(
            verifier=f"{first.verifier} and {second.verifier}"[:_LONGEST_NAME],
            spec_version=first.spec_version,
            families=[family for family in first.families if family in second.families],
        )


def _bare(item: Item) -> Item:
    """Another party gets what it must judge, and none of an author's prose."""
    return Item(
        statement=item.statement,
        unknowns=item.unknowns,
        answers=item.answers,
        family=item.family,
        allow=item.allow,
    )


def _objection(ours: pb.Judgement, theirs: pb.Judgement) -> str:
    if theirs.verdict != VERDICT_WELL_POSED:
        return f"it says {VERDICT_NAMES[theirs.verdict]}"
    differing = [name for name in _FINDINGS if getattr(ours, name) != getattr(theirs, name)]
    return f"it differs in {' and '.join(differing)}" if differing else ""


def _undecided(judgement: pb.Judgement, detail: str) -> None:
    judgement.verdict, judgement.detail = VERDICT_UNDECIDABLE, detail
    judgement.ClearField("answers")
    judgement.ClearField("certificate")


@contextmanager
def _as_our_errors() -> Iterator[None]:
    try:
        yield
    except WellposedError as error:
        # Only a verifier that is away is waited for. One that times out on a batch, or is no
        # verifier at all, would do the same each time.
        if isinstance(error, Unreachable) and error.reason not in _LASTING:
            log.warning("the other verifier cannot be reached")
            raise
        if error.code is grpc.StatusCode.INVALID_ARGUMENT:
            raise Invalid(error.reason, str(error)) from None
        message = f"the other verifier failed with {error.reason}"
        raise ServiceError("VERIFIER_FAULT", message) from None
