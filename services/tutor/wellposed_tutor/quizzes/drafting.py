"""Makes and edits a draft's contents. Nothing is stored here."""

from collections.abc import Sequence

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1 import quiz_pb2 as pb
from wellposed.v1.assembler_pb2 import GetPaperRequest
from wellposed.v1.attempt_pb2 import REVIEW_POLICY_SCORE_ONLY
from wellposed_runtime.errors import NotFound, invalid
from wellposed_runtime.resources import checked_name
from wellposed_tutor.quizzes import questions, terms
from wellposed_tutor.quizzes.questions import Wanted


async def from_paper(peers: AsyncClient, request: pb.CreateQuizRequest) -> pb.Quiz:
    name = checked_name("papers", request.paper)
    terms.check_title(request.title)
    terms.check_kinds(request.kinds)
    terms.check_review_policy(request.review_policy)
    try:
        paper = (await peers.assembler.GetPaper(GetPaperRequest(name=name))).paper
    except WellposedError as error:
        if error.reason == "PAPER_NOT_FOUND":
            raise NotFound(error.reason, f"there is no paper {name}") from None
        raise
    language = paper.language or "en"
    return pb.Quiz(
        title=request.title or terms.inherited_title(paper.title),
        paper=name,
        language=language,
        review_policy=request.review_policy or REVIEW_POLICY_SCORE_ONLY,
        question_count=len(paper.items),
        questions=await questions.make(
            peers, questions.wanted_from(paper, request.kinds), language
        ),
    )


async def edited(peers: AsyncClient, before: pb.Quiz, request: pb.UpdateQuizRequest) -> pb.Quiz:
    terms.check_title(request.title)
    terms.check_review_policy(request.review_policy)
    after = pb.Quiz()
    after.CopyFrom(before)
    after.title = request.title or before.title
    after.review_policy = request.review_policy or before.review_policy
    if request.questions:
        del after.questions[:]
        after.questions.extend(await _kept(peers, before, request.questions))
        after.question_count = len(after.questions)
        for number, question in enumerate(after.questions, 1):
            question.shown.number = number
            if question.HasField("key"):
                question.key.question = number
    return after


async def _kept(
    peers: AsyncClient, quiz: pb.Quiz, edits: Sequence[pb.QuestionEdit]
) -> list[pb.QuizQuestion]:
    """The questions in their new order, still under their old numbers."""
    by_number = {question.shown.number: question for question in quiz.questions}
    numbers = [edit.number for edit in edits]
    if not set(numbers) <= by_number.keys() or len(set(numbers)) < len(numbers):
        raise invalid(f"questions must name each at most once, from 1 to {len(by_number)}")
    terms.check_kinds([edit.kind for edit in edits if edit.kind])
    wanted = [
        Wanted(e.number, by_number[e.number].item, e.kind, by_number[e.number].schema_name)
        for e in edits
        if e.kind
    ]
    by_number |= {q.shown.number: q for q in await questions.make(peers, wanted, quiz.language)}
    return [by_number[number] for number in numbers]
