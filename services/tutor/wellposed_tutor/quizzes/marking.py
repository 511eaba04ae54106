"""Marks responses. Whatever is typed, the verifier judges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wellposed.client import AsyncClient
from wellposed.v1.attempt_pb2 import QUESTION_KIND_CHOICE, LearnerResponse
from wellposed.v1.grading_pb2 import ANSWER_FORM_SOLVED, GradeRequest, GradeResult, GradeRow
from wellposed.v1.item_pb2 import FAMILY_INEQUALITY
from wellposed.v1.options_pb2 import OptionsRow
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime.errors import ServiceError, Unavailable
from wellposed_runtime.sql import chunks
from wellposed_runtime.verifier_calls import ROWS_AT_ONCE, make_options

BLANK = "blank"
GUESSED = "guessed"

Typed = Sequence[tuple[QuizQuestion, str]]


@dataclass(frozen=True)
class Mark:
    correct: bool
    outcome: str
    mistake: str = ""


def row(answers: Sequence[str], text: str, question: QuizQuestion, locale: str) -> GradeRow:
    """Asks whether the text is that solution set."""
    return _row("{" + ", ".join(answers) + "}", text, question, locale)


async def grade(peers: AsyncClient, rows: Sequence[GradeRow]) -> list[GradeResult]:
    results: list[GradeResult] = []
    for some in chunks(rows, ROWS_AT_ONCE):
        results += (await peers.algebra.Grade(GradeRequest(rows=some))).results
    # Taken for unclear, such a row would cost a mark for good, over other people's hard answers.
    if any(result.reason == "busy" for result in results):
        raise Unavailable("GRADER_BUSY", "too many answers are being checked just now: try again")
    return results


async def find_unclear(peers: AsyncClient, typed: Typed, locale: str) -> set[int]:
    """The numbers of the questions whose texts need a rewrite. No key goes into this.

    Against its key, "21/3" is unclear only if it is right, and "(2, 3)" only if there are two
    roots. So a text is held against a stand-in for each shape that a key could have, and against
    itself, since the verifier looks at the form only of what is equal.
    """
    owners = [(q, text, stand_in) for q, text in typed for stand_in in _stand_ins(q)]
    rows = [row(stand_in, text, q, locale) for q, text, stand_in in owners]
    results = await grade(peers, [*rows, *(_row(text, text, q, locale) for q, text in typed)])
    return {
        question.shown.number
        for (question, _, _), result in zip(owners, results[: len(rows)], strict=True)
        if not result.HasField("correct")
    } | {
        question.shown.number
        for (question, _), result in zip(typed, results[len(rows) :], strict=True)
        if result.reason == "ambiguous"
    }


async def mark(
    peers: AsyncClient,
    questions: Sequence[QuizQuestion],
    responses: Mapping[int, LearnerResponse],
    locale: str,
) -> list[Mark]:
    """One mark for each question. A text that is still unclear earns nothing."""
    given = [(q, responses[q.shown.number]) for q in questions if q.shown.number in responses]
    marks = {q.shown.number: _mark_pick(q, r) for q, r in given if not r.HasField("text")}
    typed = [(q, r.text) for q, r in given if r.HasField("text")]
    results = await grade(peers, [row(q.item.answers, text, q, locale) for q, text in typed])
    if any(result.error for result in results):
        raise ServiceError("INTERNAL", "the verifier cannot mark a question of this attempt")
    wrong = [
        pair
        for pair, result in zip(typed, results, strict=True)
        if result.HasField("correct") and not result.correct
    ]
    mistakes = await _name_mistakes(peers, wrong, locale)
    for (question, _), result in zip(typed, results, strict=True):
        number = question.shown.number
        marks[number] = Mark(result.correct, result.reason, mistakes.get(number, ""))
    return [marks.get(question.shown.number, Mark(False, BLANK)) for question in questions]


def _mark_pick(question: QuizQuestion, response: LearnerResponse) -> Mark:
    if response == question.key:
        return Mark(True, "equal")
    # A judge question's one option has a mistake only if it is false, and so was wrongly agreed to.
    place = response.option - 1 if question.shown.kind == QUESTION_KIND_CHOICE else 0
    return Mark(False, "not-equal", question.option_mistakes[place])


async def _name_mistakes(peers: AsyncClient, wrong: Typed, locale: str) -> dict[int, str]:
    """Slips are sought only now, since most typed answers never need them."""
    asked = [OptionsRow(statement=q.item.statement, unknowns=q.item.unknowns) for q, _ in wrong]
    suspects = [
        (question, text, slip)
        for (question, text), made in zip(wrong, await make_options(peers, asked), strict=True)
        for slip in made.slips
    ]
    results = await grade(peers, [row(slip.answers, text, q, locale) for q, text, slip in suspects])
    return {
        question.shown.number: slip.mistake
        for (question, _, slip), result in zip(suspects, results, strict=True)
        if result.correct
    }


def _stand_ins(question: QuizQuestion) -> list[list[str]]:
    """They follow from what the statement shows: its unknowns, and whether it is an inequality."""
    if (size := len(question.item.unknowns)) > 1:
        return [[f"({', '.join('1' * size)})"]]
    if question.item.family == FAMILY_INEQUALITY:
        return [["(-inf, 1)"]]
    return [["1", "2"], ["(-inf, 1)"]]


def _row(key: str, text: str, question: QuizQuestion, locale: str) -> GradeRow:
    unknowns = question.item.unknowns
    return GradeRow(
        key=key, response=text, form=ANSWER_FORM_SOLVED, unknowns=unknowns, locale=locale
    )
