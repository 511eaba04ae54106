"""DiagnosisService. An answer and the question that follows it are stored together, or neither."""

from collections.abc import Callable, Sequence
from typing import Final

from wellposed.client import AsyncClient, NoSuchPaper
from wellposed.v1 import diagnosis_pb2 as pb
from wellposed.v1.attempt_pb2 import QUESTION_KIND_FILL
from wellposed.v1.people_pb2 import Learner
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import NotFound, Refused, ServiceError, invalid
from wellposed_runtime.resources import checked_name, new_name
from wellposed_tutor.guard import Gate, Screened, Sealed, seal
from wellposed_tutor.guard.fixed import Occasion
from wellposed_tutor.guard.passes import M
from wellposed_tutor.path import atoms, pools
from wellposed_tutor.path.diagnosis import rules, store, words
from wellposed_tutor.path.diagnosis.rules import Answer, Doubt, Finding
from wellposed_tutor.path.diagnosis.store import Asked, Diagnosis, Sitting
from wellposed_tutor.path.progress import view
from wellposed_tutor.quizzes import marking, questions
from wellposed_tutor.quizzes.attempt_rules import MAX_TEXT_LENGTH

# Typical of its atom: the easiest can be done by eye, and the hardest invite slips.
_LEVELS: Final = (2,)
_ENDINGS: Final = {
    None: pb.DIAGNOSIS_STATE_PLACED,
    Doubt.RUSHED: pb.DIAGNOSIS_STATE_RUSHED,
    Doubt.RANDOM: pb.DIAGNOSIS_STATE_RANDOM,
}


class Diagnoses:
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def StartDiagnosis(
        self, request: pb.StartDiagnosisRequest, _: object
    ) -> Sealed[pb.StartDiagnosisResponse]:
        sitting = await self._database.read(store.own)
        before = sitting.diagnosis
        if before is None or (request.again and _may_repeat(before)):
            sitting = await self._advance(sitting, new_name("diagnoses"), ())
        return _showing(sitting, pb.StartDiagnosisResponse)

    async def GetDiagnosis(
        self, request: pb.GetDiagnosisRequest, _: object
    ) -> Sealed[pb.GetDiagnosisResponse]:
        return _showing(await self._database.read(store.own), pb.GetDiagnosisResponse)

    async def AnswerDiagnosis(
        self, request: pb.AnswerDiagnosisRequest, _: object
    ) -> Sealed[pb.AnswerDiagnosisResponse]:
        name, now = checked_name("diagnoses", request.diagnosis), clock.now()
        if request.WhichOneof("response") != "text" and not request.dont_know:
            raise invalid("give a text, or dont_know")
        if len(request.text) > MAX_TEXT_LENGTH:
            raise invalid(f"the text is past the limit of {MAX_TEXT_LENGTH:,} characters")
        sitting = await self._database.read(store.own)
        before = sitting.diagnosis
        if before is None or before.name != name:
            raise NotFound("DIAGNOSIS_NOT_FOUND", f"there is no diagnosis {name}")
        if 1 <= request.question <= len(before.answers):
            return _showing(sitting, pb.AnswerDiagnosisResponse)
        asked = before.now
        if not isinstance(asked, Asked) or request.question != asked.question.shown.number:
            raise invalid(f"question {request.question} has not been asked")
        text, right = "", False
        if not (request.dont_know or words.means_dont_know(request.text)):
            marked = await self._mark(asked.question, request.text, sitting.learner.message.locale)
            if marked is None:
                return _showing(sitting, pb.AnswerDiagnosisResponse, unclear=True)
            text, right = request.text, marked
        answers = (*before.answers, Answer(asked.atom, right, text, now - asked.time))
        return _showing(await self._advance(sitting, name, answers), pb.AnswerDiagnosisResponse)

    async def _mark(self, question: QuizQuestion, text: str, locale: str) -> bool | None:
        """None if the text is unclear."""
        if await marking.find_unclear(self._peers, [(question, text)], locale):
            return None
        row = marking.row(question.item.answers, text, question, locale)
        (result,) = await marking.grade(self._peers, [row])
        if result.error:
            raise ServiceError("INTERNAL", "the verifier cannot mark this question")
        return result.correct if result.HasField("correct") else None

    async def _advance(self, sitting: Sitting, name: str, answers: Sequence[Answer]) -> Sitting:
        now: Asked | Finding
        if atom_id := rules.next_atom(atoms.load(), answers):
            now = await self._ask(sitting.learner.message, atom_id, len(answers) + 1)
        else:
            now = rules.finding(atoms.load(), answers)
        after = Diagnosis(name, tuple(answers), now)
        return await self._database.write(store.advance, sitting.diagnosis, after)

    async def _ask(self, learner: Learner, atom_id: str, number: int) -> Asked:
        atom, language = atoms.load()[atom_id], learner.language
        try:
            (item,) = await pools.draw(
                self._peers, atom, 1, learner.ledger, levels=_LEVELS, language=language
            )
        except NoSuchPaper:
            (item,) = await pools.draw(self._peers, atom, 1, levels=_LEVELS, language=language)
        wanted = questions.Wanted(number, item, QUESTION_KIND_FILL, atom.schemas[0])
        (question,) = await questions.make(self._peers, [wanted], language)
        return Asked(atom_id, question, clock.now())


def _may_repeat(diagnosis: Diagnosis) -> bool:
    """One that is under way is resumed, so that asking twice does no harm."""
    if isinstance(diagnosis.now, Asked):
        return False
    if diagnosis.now.doubt is None:
        raise Refused("DIAGNOSIS_DONE", "you have been placed: go on from your map")
    return True


def _showing(sitting: Sitting, response: Callable[..., M], unclear: bool = False) -> Sealed[M]:
    diagnosis, language = sitting.diagnosis, sitting.learner.message.language
    if diagnosis is None:
        raise NotFound("DIAGNOSIS_NOT_FOUND", "you have not started a diagnosis")
    seen = pb.Diagnosis(
        name=diagnosis.name,
        state=pb.DIAGNOSIS_STATE_UNDER_WAY,
        answered_count=len(diagnosis.answers),
        most_questions=rules.MOST_QUESTIONS,
    )
    passed: list[Screened] = []
    if isinstance(diagnosis.now, Asked):
        seen.question.CopyFrom(diagnosis.now.question.shown)
        if unclear:
            passed = [Gate.instead(Occasion.REWRITE, language)]
            seen.question.rewrite = passed[0].text
    else:
        seen.state = _ENDINGS[diagnosis.now.doubt]
        seen.closing = words.closing(diagnosis.now.doubt, language)
        seen.map.CopyFrom(view.learner_map(sitting.states, language))
        passed = [Gate.prose(seen.closing), *view.passed(language)]
    return seal(response(diagnosis=seen), *passed)
