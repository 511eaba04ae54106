"""AttemptService: every call about quizzes and homework that a learner may make."""

from collections.abc import Iterator
from contextlib import contextmanager

from wellposed.client import AsyncClient, Unreachable
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.attempt_pb2_grpc import AttemptServiceServicer
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import ServiceError, Unavailable
from wellposed_tutor.quizzes import (
    attempt_rules,
    attempt_store,
    learner_view,
    marking,
    reviewing,
    starting,
    submission,
)

_TRY_LATER = "the tutor cannot do this just now: try again"


@contextmanager
def in_our_own_words() -> Iterator[None]:
    """What a peer or the database said may quote a key, so a learner gets its reason alone."""
    try:
        yield
    except Unreachable as error:
        raise Unavailable("PEER_UNAVAILABLE", _TRY_LATER, service=error.service) from error
    except Unavailable as error:
        raise Unavailable(error.reason, _TRY_LATER, (), **error.metadata) from error
    except ServiceError as error:
        if error.reason != "STORE_FAILED":
            raise
        # The host logs what it does not know, and names only its type to the caller.
        raise RuntimeError("the store failed") from error


class Attempts(AttemptServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def ListAttempts(
        self, request: pb.ListAttemptsRequest, _: object
    ) -> pb.ListAttemptsResponse:
        with in_our_own_words():
            heads, token = await self._database.read(attempt_store.own_page, request)
        seen = [learner_view.outline(head, clock.now()) for head in heads]
        return pb.ListAttemptsResponse(attempts=seen, next_page_token=token)

    async def StartAttempt(
        self, request: pb.StartAttemptRequest, _: object
    ) -> pb.StartAttemptResponse:
        with in_our_own_words():
            work = await self._database.write(starting.start, request.source)
        return pb.StartAttemptResponse(attempt=learner_view.attempt(work, clock.now()))

    async def GetAttempt(self, request: pb.GetAttemptRequest, _: object) -> pb.GetAttemptResponse:
        with in_our_own_words():
            work = await self._database.read(attempt_store.own, request.name)
        return pb.GetAttemptResponse(attempt=learner_view.attempt(work, clock.now()))

    async def SaveResponses(
        self, request: pb.SaveResponsesRequest, _: object
    ) -> pb.SaveResponsesResponse:
        with in_our_own_words():
            work = await self._database.read(attempt_store.own, request.attempt)
            attempt_rules.require_saveable(work.head, clock.now())
            responses = attempt_rules.checked_responses(request.responses, work.slots)
            typed = [
                (work.slots[number - 1].question, response.text)
                for number, response in responses.items()
                if response and response.text
            ]
            unclear = await marking.find_unclear(self._peers, typed, work.learner.locale)
            work = await self._database.write(
                attempt_store.save, request.attempt, responses, unclear
            )
        return pb.SaveResponsesResponse(attempt=learner_view.attempt(work, clock.now()))

    async def SubmitAttempt(
        self, request: pb.SubmitAttemptRequest, _: object
    ) -> pb.SubmitAttemptResponse:
        with in_our_own_words():
            work = await submission.submit(self._database, self._peers, request)
        return pb.SubmitAttemptResponse(attempt=learner_view.attempt(work, clock.now()))

    async def GetReview(self, request: pb.GetReviewRequest, _: object) -> pb.GetReviewResponse:
        with in_our_own_words():
            review = await reviewing.review(self._database, self._peers, request.attempt)
        return pb.GetReviewResponse(review=review)
