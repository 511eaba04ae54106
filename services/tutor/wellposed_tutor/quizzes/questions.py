"""From items to questions. The items may come from anywhere: all are certified here."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from wellposed import papers
from wellposed.client import AsyncClient
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed.v1.options_pb2 import AnswerOption, OptionsResult, OptionsRow
from wellposed.v1.paper_pb2 import Paper
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime.errors import Refused
from wellposed_runtime.verifier_calls import make_options, verify
from wellposed_tutor.quizzes import marking, origins, spans, terms


@dataclass(frozen=True)
class Wanted:
    """A question to make."""

    number: int
    item: Item
    kind: terms.Kind
    schema_name: str


async def wanted_from(
    peers: AsyncClient, paper: Paper, kinds: Sequence[terms.Kind]
) -> list[Wanted]:
    schema_names = await origins.schema_names(peers, paper)
    return [
        Wanted(index + 1, item, terms.kind_at(kinds, index), schema_names[index])
        for index, item in enumerate(paper.items)
    ]


async def make(peers: AsyncClient, wanted: Sequence[Wanted], language: str) -> list[QuizQuestion]:
    """One question for each that is wanted, or a refusal. Options are worded in `language`."""
    questions = [
        QuizQuestion(
            shown=pb.ShownQuestion(number=each.number, kind=each.kind, unknowns=each.item.unknowns),
            item=each.item,
            schema_name=each.schema_name,
        )
        for each in wanted
    ]
    await _certify(peers, questions)
    await _check_keys(peers, [q for q in questions if q.shown.kind == pb.QUESTION_KIND_FILL])
    await _add_options(
        peers, [q for q in questions if q.shown.kind != pb.QUESTION_KIND_FILL], language
    )
    prompts = [spans.prompt_line(question.item, language) for question in questions]
    formulas = await spans.typeset(peers, prompts)
    for question, prompt in zip(questions, prompts, strict=True):
        question.shown.prompt.extend(spans.of(prompt, formulas))
    return questions


async def _certify(peers: AsyncClient, questions: Sequence[QuizQuestion]) -> None:
    items = [question.item for question in questions]
    judgements = await verify(peers, items)
    for failure in papers.failures(items, judgements):
        message = f"{_named(questions[failure.number - 1])} does not hold: {failure.fault}"
        raise Refused("PAPER_NOT_CERTIFIED", f"{message}: {failure.detail}")
    for item, judgement in zip(items, judgements, strict=True):
        papers.take_findings(item, judgement)


async def _check_keys(peers: AsyncClient, questions: Sequence[QuizQuestion]) -> None:
    """A key that cannot be graded against is the author's to hear of, before any learner does."""
    rows = [marking.row(question.item.answers, "", question, "") for question in questions]
    for question, result in zip(questions, await marking.grade(peers, rows), strict=True):
        if result.error:
            raise _not_possible(question, result.error)


async def _add_options(
    peers: AsyncClient, questions: Sequence[QuizQuestion], language: str
) -> None:
    # Whoever knew a seed could make the options again, key and all. So none is kept.
    rows = [
        OptionsRow(
            statement=q.item.statement,
            unknowns=q.item.unknowns,
            seed=secrets.randbits(64),
            allow=q.item.allow,
        )
        for q in questions
    ]
    lines = []
    for question, made in zip(questions, await make_options(peers, rows), strict=True):
        if made.error:
            raise _not_possible(question, made.error)
        options, key = _options_and_key(question.shown, made)
        question.key.CopyFrom(key)
        question.option_mistakes.extend(option.mistake for option in options)
        lines.append([spans.solution_line(o.line, o.conclusion, language) for o in options])
    formulas = await spans.typeset(peers, (line for each in lines for line in each))
    for question, each in zip(questions, lines, strict=True):
        for number, line in enumerate(each, 1):
            question.shown.options.add(number=number, spans=spans.of(line, formulas))


def _options_and_key(
    shown: pb.ShownQuestion, made: OptionsResult
) -> tuple[Sequence[AnswerOption], pb.LearnerResponse]:
    if shown.kind == pb.QUESTION_KIND_CHOICE:
        return made.options, pb.LearnerResponse(question=shown.number, option=made.key + 1)
    return [made.claim.option], pb.LearnerResponse(question=shown.number, agrees=made.claim.is_true)


def _named(question: QuizQuestion) -> str:
    return f"question {question.shown.number} ({question.item.statement[:200]})"


def _not_possible(question: QuizQuestion, cause: str) -> Refused:
    return Refused("QUESTION_NOT_POSSIBLE", f"{_named(question)} cannot be of that kind: {cause}")
