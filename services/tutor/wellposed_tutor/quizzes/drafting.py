"""Makes and edits a draft's contents. Nothing is stored here."""

from collections.abc import Sequence

from wellposed.client import AsyncClient, NoSuchPaper, WellposedError
from wellposed.v1 import quiz_pb2 as pb
from wellposed.v1.assembler_pb2 import CreatePaperRequest, GetPaperRequest
from wellposed.v1.attempt_pb2 import REVIEW_POLICY_SCORE_ONLY
from wellposed.v1.paper_pb2 import Paper, Quotas
from wellposed_runtime.errors import NotFound, Refused, invalid
from wellposed_runtime.resources import checked_name
from wellposed_tutor.languages import checked_language
from wellposed_tutor.path import atoms, pools
from wellposed_tutor.quizzes import from_job, questions, terms
from wellposed_tutor.quizzes.questions import Wanted


async def new(peers: AsyncClient, request: pb.CreateQuizRequest) -> pb.Quiz:
    terms.check_title(request.title)
    terms.check_kinds(request.kinds)
    terms.check_review_policy(request.review_policy)
    kinds: Sequence[terms.Kind] = request.kinds
    if request.job:
        paper, kinds = await from_job.paper_and_kinds(peers, request)
    else:
        paper = await (_of_atoms if request.atoms else _stored)(peers, request)
    title, language = request.title or terms.inherited_title(paper.title), paper.language or "en"
    terms.check_title(title)
    wanted = await questions.wanted_from(peers, paper, kinds)
    return pb.Quiz(
        title=title,
        paper=paper.name,
        language=language,
        review_policy=request.review_policy or REVIEW_POLICY_SCORE_ONLY,
        question_count=len(paper.items),
        questions=await questions.make(peers, wanted, language),
    )


async def _stored(peers: AsyncClient, request: pb.CreateQuizRequest) -> Paper:
    if request.count or request.language:
        raise invalid("count and language are for a quiz from atoms, and no atom is named")
    name = checked_name("papers", request.paper)
    try:
        return (await peers.assembler.GetPaper(GetPaperRequest(name=name))).paper
    except WellposedError as error:
        if error.reason == "PAPER_NOT_FOUND":
            raise NotFound(error.reason, f"there is no paper {name}") from None
        raise


async def _of_atoms(peers: AsyncClient, request: pb.CreateQuizRequest) -> Paper:
    chosen = [atoms.load().named(name) for name in request.atoms]
    language = checked_language(request.language) or "en"
    if request.paper:
        raise invalid("give a paper or atoms, not both")
    if len(set(chosen)) < len(chosen):
        raise invalid("an atom is named twice")
    if not len(chosen) <= request.count <= terms.MAX_QUESTIONS:
        raise invalid(
            f"count must be from {len(chosen)}, one for each atom, to {terms.MAX_QUESTIONS:,}"
        )

    async def assemble(names: Sequence[str]) -> Paper:
        quotas = Quotas(count=request.count)
        asked = CreatePaperRequest(pools=names, quotas=quotas, language=language, preview=True)
        return (await peers.assembler.CreatePaper(asked)).paper

    try:
        paper = await pools.using(peers, chosen, assemble)
    except NoSuchPaper as error:
        raise Refused(error.reason, str(error), [error.shortfall]) from None
    paper.title = " · ".join(atom.title[language] for atom in chosen)
    return paper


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
