"""AttemptService: every call about quizzes and homework that a learner may make."""

from collections.abc import Callable

from wellposed.client import AsyncClient
from wellposed.v1 import attempt_pb2 as pb
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_tutor.guard import Gate, Sealed, seal
from wellposed_tutor.guard.passes import M
from wellposed_tutor.quizzes import (
    attempt_rules,
    attempt_store,
    learner_view,
    marking,
    reviewing,
    starting,
    submission,
)
from wellposed_tutor.quizzes.attempt_store import Work


class Attempts:
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def ListAttempts(
        self, request: pb.ListAttemptsRequest, _: object
    ) -> Sealed[pb.ListAttemptsResponse]:
        heads, token = await self._database.read(attempt_store.own_page, request)
        seen = [learner_view.outline(head, clock.now()) for head in heads]
        titles = (Gate.label(head.title) for head in heads)
        return seal(pb.ListAttemptsResponse(attempts=seen, next_page_token=token), *titles)

    async def StartAttempt(
        self, request: pb.StartAttemptRequest, _: object
    ) -> Sealed[pb.StartAttemptResponse]:
        work = await self._database.write(starting.start, request.source)
        return _showing(work, pb.StartAttemptResponse)

    async def GetAttempt(
        self, request: pb.GetAttemptRequest, _: object
    ) -> Sealed[pb.GetAttemptResponse]:
        work = await self._database.read(attempt_store.own, request.name)
        return _showing(work, pb.GetAttemptResponse)

    async def SaveResponses(
        self, request: pb.SaveResponsesRequest, _: object
    ) -> Sealed[pb.SaveResponsesResponse]:
        work = await self._database.read(attempt_store.own, request.attempt)
        attempt_rules.require_saveable(work.head, clock.now())
        responses = attempt_rules.checked_responses(request.responses, work.slots)
        typed = [
            (work.slots[number - 1].question, response.text)
            for number, response in responses.items()
            if response and response.text
        ]
        unclear = await marking.find_unclear(self._peers, typed, work.learner.locale)
        work = await self._database.write(attempt_store.save, request.attempt, responses, unclear)
        return _showing(work, pb.SaveResponsesResponse)

    async def SubmitAttempt(
        self, request: pb.SubmitAttemptRequest, _: object
    ) -> Sealed[pb.SubmitAttemptResponse]:
        work = await submission.submit(self._database, self._peers, request)
        return _showing(work, pb.SubmitAttemptResponse)

    async def GetReview(
        self, request: pb.GetReviewRequest, _: object
    ) -> Sealed[pb.GetReviewResponse]:
        review = await reviewing.review(self._database, self._peers, request.attempt)
        return seal(pb.GetReviewResponse(review=review))


def _showing(work: Work, response: Callable[..., M]) -> Sealed[M]:
    shown = learner_view.attempt(work, clock.now())
    return seal(response(attempt=shown), *learner_view.passed(work))
