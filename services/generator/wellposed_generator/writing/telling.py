"""The second way in: the model writes a story around each of some certified items.

The writer sees the equation and not its answer. The solver sees the story and nothing else.
"""

import asyncio
import base64
from collections import Counter
from contextlib import suppress
from itertools import cycle, islice

import grpc

from wellposed.client import AsyncClient, NoSuchPaper, WellposedError
from wellposed.v1.assembler_pb2 import CreatePaperRequest
from wellposed.v1.grading_pb2 import GradeRequest, GradeRow
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Paper, Quotas
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenRow
from wellposed_generator.writing import inputs, replies, stories
from wellposed_generator.writing.interview import Interview, Step
from wellposed_generator.writing.outcomes import Fault, WritingFailed

TRIES = 2
_REDRAWS = 10
_PAUSE_SECONDS = 1.0
_THE_REQUESTS_FAULT = (grpc.StatusCode.NOT_FOUND, grpc.StatusCode.FAILED_PRECONDITION)


async def tell(interview: Interview, peers: AsyncClient) -> None:
    for number, item in enumerate(await _sources(interview, peers)):
        if fault := stories.suits(item):
            interview.harvest.reject(fault, item.statement)
        else:
            await _tell_one(f"story/{number}", item, interview, peers)


async def _sources(interview: Interview, peers: AsyncClient) -> list[Item]:
    asked = interview.asked
    shares = Counter(islice(cycle(asked.levels), asked.count))
    request = CreatePaperRequest(
        pools=[asked.source_pool],
        quotas=Quotas(levels=shares) if shares else Quotas(count=asked.count),
        seed=int(inputs.digest(asked)[:8], 16),
        language=asked.language,
        preview=True,
    )

    async def draw() -> tuple[Step, int]:
        try:
            paper = await _draw(request, peers)
        except WellposedError as error:
            if error.code in _THE_REQUESTS_FAULT:
                raise WritingFailed("SOURCE_UNUSABLE", f"no items for stories: {error}") from None
            raise
        return {"paper": base64.b64encode(paper.SerializeToString()).decode()}, 0

    drawn = await interview.once("sources", draw)
    return list(Paper.FromString(base64.b64decode(drawn["paper"])).items)


async def _draw(request: CreatePaperRequest, peers: AsyncClient) -> Paper:
    """Items that suit no story are swapped for others, for as long as the pool has any."""
    paper = (await peers.assembler.CreatePaper(request)).paper
    with suppress(NoSuchPaper):
        for _ in range(_REDRAWS):
            unsuitable = [item.fingerprint for item in paper.items if stories.suits(item)]
            if not unsuitable:
                break
            request.exclude_fingerprints.extend(unsuitable)
            paper = (await peers.assembler.CreatePaper(request)).paper
    return paper


async def _tell_one(step: str, item: Item, interview: Interview, peers: AsyncClient) -> None:
    asked, rejected = interview.asked, dict[str, str]()
    for attempt in range(TRIES):
        if interview.is_over:
            return
        reply = await interview.ask(
            f"{step}/{attempt}",
            replies.STORY,
            language=inputs.LANGUAGES[asked.language],
            equation=item.statement,
            unknowns=list(item.unknowns),
            faults_to_avoid=[{"story": story, "fault": why} for story, why in rejected.items()],
        )
        if reply is None:
            continue
        story = " ".join(reply["story"].split())
        fault = (
            stories.fault_of_repeating(story, rejected)
            or stories.fault_of_form(story, item, asked.language)
            or await _screen(story, item, peers)
            or stories.fault_of_numbers(story, item)
            or await _cross_check(f"{step}/{attempt}/solved", story, item, interview, peers)
        )
        if fault is None:
            interview.harvest.accept(stories.around(story, item, asked))
            return
        interview.harvest.reject(fault, story)
        rejected[story[: stories.LONGEST]] = fault.reason


async def _screen(story: str, item: Item, peers: AsyncClient) -> Fault | None:
    # The screen excuses whatever the problem itself says. So the problem is the statement: were it
    # the story, no story could fail.
    row = ScreenRow(problem=item.statement, answer=item.answers[0], message=story)
    (result,) = (await peers.algebra.ScreenHint(ScreenHintRequest(rows=[row]))).results
    return None if result.safe else Fault("states-answer", result.reason or result.error)


async def _cross_check(
    step: str, story: str, item: Item, interview: Interview, peers: AsyncClient
) -> Fault | None:
    solved = await interview.solve(step, story)
    if "failure" in solved:
        return Fault("unsolved", f"the blind solver gave no answer: {solved['failure']}")
    response = stories.as_response(solved["answer_type"], solved["final_answer"], item)
    row = GradeRow(key=item.answers[0], response=response, unknowns=item.unknowns)
    while True:
        (result,) = (await peers.algebra.Grade(GradeRequest(rows=[row]))).results
        if result.reason != "busy":
            break
        await asyncio.sleep(_PAUSE_SECONDS)
    if result.correct:
        return None
    detail = f"the blind solver reached {response[:100]}, and the answer is {item.answers[0]}"
    return Fault("solver-disagrees", detail)
