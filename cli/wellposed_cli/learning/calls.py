"""The tutor's calls, as one learner makes them. Each commits, so stopping loses nothing."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from wellposed.client import Client, WellposedError
from wellposed.client.connection import Metadata
from wellposed.v1 import (
    child_pb2,
    diagnosis_pb2,
    hint_pb2,
    interest_pb2,
    lesson_pb2,
    path_pb2,
    practice_pb2,
    teach_back_pb2,
)
from wellposed.v1.dashboard_pb2 import SharedPart

Explanation: TypeAlias = lesson_pb2.LessonExplanation.ValueType


class Tutor:
    def __init__(self, client: Client, headers: Metadata) -> None:
        self._client = client
        self._as = tuple(headers)

    def map(self) -> path_pb2.LearnerMap:
        return self._client.path.GetMap(path_pb2.GetMapRequest(), metadata=self._as).map

    def interests(self) -> interest_pb2.LearnerInterests:
        request = interest_pb2.GetInterestsRequest()
        return self._client.interests.GetInterests(request, metadata=self._as).interests

    def set_interests(self, chosen: Iterable[str]) -> None:
        request = interest_pb2.SetInterestsRequest(chosen=chosen)
        self._client.interests.SetInterests(request, metadata=self._as)

    def diagnosis(self, *, again: bool = False) -> diagnosis_pb2.Diagnosis:
        request = diagnosis_pb2.StartDiagnosisRequest(again=again)
        return self._client.diagnoses.StartDiagnosis(request, metadata=self._as).diagnosis

    def answer(self, asked: diagnosis_pb2.Diagnosis, text: str | None) -> diagnosis_pb2.Diagnosis:
        """None is "I don't know"."""
        request = diagnosis_pb2.AnswerDiagnosisRequest(
            diagnosis=asked.name, question=asked.question.number, dont_know=True
        )
        if text is not None:
            request.text = text
        return self._client.diagnoses.AnswerDiagnosis(request, metadata=self._as).diagnosis

    def lesson(self, atom: str, which: Explanation, standard: bool) -> lesson_pb2.GetLessonResponse:
        kind = lesson_pb2.LESSON_KIND_STANDARD if standard else lesson_pb2.LESSON_KIND_INTERACTIVE
        request = lesson_pb2.GetLessonRequest(atom=atom, explanation=which, kind=kind)
        return self._client.lessons.GetLesson(request, metadata=self._as)

    def video(self, atom: str, which: Explanation) -> lesson_pb2.GetLessonVideoResponse | None:
        request = lesson_pb2.GetLessonVideoRequest(atom=atom, explanation=which)
        try:
            return self._client.lessons.GetLessonVideo(request, metadata=self._as)
        except WellposedError as error:
            if error.reason not in ("VIDEO_NOT_FOUND", "VIDEO_WITHHELD"):
                raise
            return None

    def practice(self, atom: str) -> practice_pb2.Practice:
        request = practice_pb2.GetPracticeRequest(atom=atom)
        return self._client.practice.GetPractice(request, metadata=self._as).practice

    def skip(self, problem: str) -> None:
        request = practice_pb2.SkipPracticeProblemRequest(problem=problem)
        self._client.practice.SkipPracticeProblem(request, metadata=self._as)

    def dialogue(self, name: str, language: str) -> hint_pb2.OpenDialogueResponse:
        request = hint_pb2.OpenDialogueRequest(name=name, language=language)
        return self._client.hints.OpenDialogue(request, metadata=self._as)

    def turn(self, dialogue: str, text: str) -> hint_pb2.TakeTurnResponse:
        request = hint_pb2.TakeTurnRequest(dialogue=dialogue, text=text)
        return self._client.hints.TakeTurn(request, metadata=self._as)

    def classmate(self, atom: str, language: str) -> teach_back_pb2.OpenTeachBackResponse:
        request = teach_back_pb2.OpenTeachBackRequest(atom=atom, language=language)
        return self._client.teach_backs.OpenTeachBack(request, metadata=self._as)

    def tell(self, atom: str, text: str) -> teach_back_pb2.TellClassmateResponse:
        request = teach_back_pb2.TellClassmateRequest(atom=atom, text=text)
        return self._client.teach_backs.TellClassmate(request, metadata=self._as)

    def unread(self) -> Sequence[child_pb2.ParentNote]:
        request = child_pb2.ListUnreadNotesRequest()
        return self._client.children.ListUnreadNotes(request, metadata=self._as).notes

    def mark_read(self, note: str) -> None:
        request = child_pb2.MarkNotesReadRequest(names=[note])
        self._client.children.MarkNotesRead(request, metadata=self._as)

    def access(self) -> child_pb2.ParentAccess:
        request = child_pb2.GetParentAccessRequest()
        return self._client.children.GetParentAccess(request, metadata=self._as).access

    def share(self, parts: Iterable[SharedPart.ValueType]) -> None:
        request = child_pb2.UpdateParentAccessRequest(shared=parts)
        self._client.children.UpdateParentAccess(request, metadata=self._as)

    def dashboard(self) -> child_pb2.PreviewDashboardResponse:
        request = child_pb2.PreviewDashboardRequest()
        return self._client.children.PreviewDashboard(request, metadata=self._as)
