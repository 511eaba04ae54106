"""What the clients do. Each errand checks its answers, and the client retries through outages."""

import asyncio
import uuid
from random import Random

from benchmarks.soak.school import PAPER_ITEMS, School, acting_for

from wellposed.v1 import (
    algebra_pb2,
    assembler_pb2,
    attempt_pb2,
    class_set_pb2,
    grading_pb2,
    hint_pb2,
    people_pb2,
    practice_pb2,
    quiz_pb2,
    verifier_pb2,
)
from wellposed.v1.item_pb2 import FAMILY_LINEAR, VERDICT_WELL_POSED, Item
from wellposed.v1.paper_pb2 import Quotas


async def job(school: School, chance: Random) -> None:
    await school.job(f"s{uuid.uuid4().hex}", chance.randint(10, 150))


async def paper(school: School, chance: Random) -> None:
    await school.paper(chance)


async def worksheet(school: School, chance: Random) -> None:
    made = await school.paper(chance)
    files = await school.client.render(made.name)
    school.journal.require(files.get("worksheet.html"), "answers", f"{made.name}'s sheet")


async def class_set(school: School, chance: Random) -> None:
    """Two weeks' sheets, under each pupil's own ledger."""
    pupils, stub = await school.learners(3), school.client.class_sets
    for _ in range(2):
        request = class_set_pb2.CreateClassSetRequest(
            pools=[school.pool], quotas=Quotas(count=12), seed=chance.getrandbits(32)
        )
        for each in pupils:
            request.pupils.add(pupil=each.name, ledgers=[assembler_pb2.LedgerUse(name=each.ledger)])
        made = (await stub.CreateClassSet(request)).class_set
        asked = class_set_pb2.GetClassSetRequest(name=made.name)
        school.keep(made.name, made, stub.GetClassSet, asked, "class_set")
        school.expect_event("class_set_assembled", made.name)
        for each, sheet in zip(pupils, made.sheets, strict=True):
            school.hand_out(each.ledger, sheet.paper.items)


async def people(school: School, chance: Random) -> None:
    members, stub = await school.learners(chance.randint(1, 5)), school.client.people
    new = people_pb2.Class(name=f"classes/{uuid.uuid4().hex}", learners=[m.name for m in members])
    [saved] = (await stub.SaveClasses(people_pb2.SaveClassesRequest(classes=[new]))).classes
    asked = people_pb2.GetClassRequest(name=saved.name)
    school.keep(saved.name, saved, stub.GetClass, asked, "school_class")


async def quiz(school: School, chance: Random) -> None:
    quizzes, attempts = school.client.quizzes, school.client.attempts
    source = await school.paper(chance)
    draft = (await quizzes.CreateQuiz(quiz_pb2.CreateQuizRequest(paper=source.name))).quiz
    made = (await quizzes.PublishQuiz(quiz_pb2.PublishQuizRequest(name=draft.name))).quiz
    school.keep(made.name, made, quizzes.GetQuiz, quiz_pb2.GetQuizRequest(name=made.name), "quiz")
    for learner in await school.learners(2):
        acting, right = acting_for(learner.name), chance.randint(0, PAPER_ITEMS)
        start = attempt_pb2.StartAttemptRequest(source=made.name)
        name = (await attempts.StartAttempt(start, metadata=acting)).attempt.name
        responses = attempt_pb2.SaveResponsesRequest(attempt=name)
        for number, question in enumerate(made.questions, 1):
            text = question.item.answers[0] if number <= right else "-1"
            responses.responses.add(question=number, text=text)
        await attempts.SaveResponses(responses, metadata=acting)
        submission = attempt_pb2.SubmitAttemptRequest(name=name)
        marked = (await attempts.SubmitAttempt(submission, metadata=acting)).attempt
        school.journal.require(marked.score == right, "answers", f"{name}'s score")
        asked = attempt_pb2.GetAttemptRequest(name=name)
        school.keep(name, marked, attempts.GetAttempt, asked, "attempt", acting)
        school.expect_event("attempt_submitted", name)


async def hints(school: School, chance: Random) -> None:
    [learner] = await school.learners(1)
    # Few problems, so that the verifier's caches, which are bounded, stop growing early. Otherwise
    # their filling would hide a leak.
    a, b, root = chance.randint(2, 4), chance.randint(1, 3), chance.randint(5, 8)
    opening = hint_pb2.OpenDialogueRequest(statement=f"{a}x + {b} = {a * root + b}")
    opened = await school.client.hints.OpenDialogue(opening, metadata=acting_for(learner.name))
    turns = ["help", f"{a}x = {a * root + 2 * b}", f"{a}x = {a * root}", f"x = {root}"]
    await _talk(school, learner.name, opened.dialogue.name, turns)


async def practice(school: School, chance: Random) -> None:
    [learner] = await school.learners(1)
    client, acting = school.client, acting_for(learner.name)
    asked = practice_pb2.GetPracticeRequest(atom="atoms/one-step-add")
    now = (await client.practice.GetPractice(asked, metadata=acting)).practice
    for _ in range(chance.randint(1, 2)):
        named = hint_pb2.OpenDialogueRequest(name=now.problem.dialogue)
        dialogue = (await client.hints.OpenDialogue(named, metadata=acting)).dialogue
        problem = algebra_pb2.Problem(statement=dialogue.statement)
        [solved] = (
            await client.algebra.Solve(algebra_pb2.SolveRequest(problems=[problem]))
        ).results
        await _talk(school, learner.name, dialogue.name, [solved.answers[0]])
        now = (await client.practice.GetPractice(asked, metadata=acting)).practice
        unaided = now.last_result == practice_pb2.PRACTICE_RESULT_UNAIDED
        school.journal.require(unaided, "answers", f"the result of {dialogue.name}")
    call = client.practice.GetPractice
    school.keep(now.problem.name, now.problem, call, asked, "practice.problem", acting)


async def _talk(school: School, learner: str, name: str, turns: list[str]) -> None:
    """The turns end with the answer, and each must count once."""
    stub, acting = school.client.hints, acting_for(learner)
    for text in turns:
        turn = hint_pb2.TakeTurnRequest(dialogue=name, text=text, request_id=uuid.uuid4().hex)
        while (said := await stub.TakeTurn(turn, metadata=acting)).reply.unchecked:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    ended = said.reply.stage == hint_pb2.STAGE_SOLVED and said.dialogue.turn_count == len(turns)
    school.journal.require(ended, "answers", f"{name} after {turns}: {said}")

    async def read() -> object:
        found = await stub.OpenDialogue(hint_pb2.OpenDialogueRequest(name=name), metadata=acting)
        return found.dialogue, [each.said for each in found.history]

    school.journal.keep(name, (said.dialogue, turns), read)


async def grading(school: School, chance: Random) -> None:
    request, truth = grading_pb2.GradeRequest(), []
    for _ in range(50):
        top, bottom, slip = chance.randint(1, 9999), chance.randint(2, 99), chance.randint(0, 1)
        request.rows.add(key=f"{top}/{bottom}", response=f"x = {2 * top + slip}/{2 * bottom}")
        truth.append(not slip)
    results = (await school.client.algebra.Grade(request)).results
    school.journal.require([each.correct for each in results] == truth, "answers", "Grade")


async def verifying(school: School, chance: Random) -> None:
    slips = [chance.randint(0, 1) for _ in range(50)]
    request = verifier_pb2.VerifyRequest(items=[linear(chance, slip) for slip in slips])
    judgements = (await school.client.verifier.Verify(request)).judgements
    found = [int(each.verdict != VERDICT_WELL_POSED) for each in judgements]
    school.journal.require(found == slips, "answers", "Verify")


def linear(chance: Random, slip: int = 0) -> Item:
    """Its key is wrong by `slip`."""
    a, b, root = (chance.randint(2, 999) for _ in range(3))
    statement, key = f"{a}(x + {b}) = {a * (root + b)}", str(root + slip)
    return Item(statement=statement, unknowns=["x"], answers=[key], family=FAMILY_LINEAR)


WEIGHTS = {
    job: 1,
    paper: 3,
    worksheet: 1,
    class_set: 1,
    people: 2,
    quiz: 2,
    hints: 3,
    practice: 2,
    grading: 2,
    verifying: 2,
}
