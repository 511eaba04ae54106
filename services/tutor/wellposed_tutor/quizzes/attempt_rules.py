"""What may be done with an attempt, and when."""

from collections.abc import Sequence
from dataclasses import dataclass

from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime.errors import Exists, Refused, invalid
from wellposed_tutor.quizzes.marking import Mark

MAX_TEXT_LENGTH = 2000

_ANSWERED_WITH = {
    pb.QUESTION_KIND_FILL: "text",
    pb.QUESTION_KIND_CHOICE: "option",
    pb.QUESTION_KIND_JUDGE: "agrees",
}


@dataclass(frozen=True)
class Head:
    """An attempt without its questions. The fields are columns of its row."""

    id: int
    name: str
    learner_id: int
    source: str
    title: str
    question_count: int
    mode: pb.WorkMode.ValueType
    review_policy: pb.ReviewPolicy.ValueType
    due_time: int | None
    state: pb.AttemptState.ValueType
    """Never missed: that depends on the time, and `state_at` knows."""
    revision: int
    start_time: int | None
    submit_time: int | None
    request_id: str | None
    score: int | None
    automatic: bool | None

    @property
    def submitted(self) -> bool:
        return self.state == pb.ATTEMPT_STATE_SUBMITTED

    @property
    def late(self) -> bool:
        if self.mode != pb.WORK_MODE_HOMEWORK or self.submit_time is None:
            return False
        return self._due_by(self.submit_time)

    def closed_at(self, now: int) -> bool:
        return self.mode == pb.WORK_MODE_TEST and self._due_by(now)

    def state_at(self, now: int) -> pb.AttemptState.ValueType:
        missed = self.state == pb.ATTEMPT_STATE_NOT_STARTED and self.closed_at(now)
        return pb.ATTEMPT_STATE_MISSED if missed else self.state

    def review_released_at(self, now: int) -> bool:
        if self.review_policy == pb.REVIEW_POLICY_AFTER_DUE:
            return self.submitted and self._due_by(now)
        return self.submitted and self.review_policy == pb.REVIEW_POLICY_AFTER_SUBMISSION

    def _due_by(self, moment: int) -> bool:
        return self.due_time is not None and self.due_time <= moment


@dataclass(frozen=True)
class Slot:
    """One question of an attempt, and what the learner has done with it."""

    question: QuizQuestion
    response: pb.LearnerResponse | None
    unclear: bool
    hints: int
    stage: str
    mark: Mark | None
    guessed: bool = False
    """Whether the answer was found by trying values on the hint stream."""

    @property
    def number(self) -> int:
        return self.question.shown.number


def require_under_way(head: Head, now: int) -> None:
    if head.submitted:
        raise Exists("already_committed", "this attempt has been submitted, and cannot change")
    if head.state_at(now) == pb.ATTEMPT_STATE_MISSED:
        raise closed()
    require_started(head)


def require_started(head: Head) -> None:
    if head.state == pb.ATTEMPT_STATE_NOT_STARTED:
        raise Refused("ATTEMPT_NOT_STARTED", "this attempt has not been started")


def require_saveable(head: Head, now: int) -> None:
    require_under_way(head, now)
    if head.closed_at(now):
        raise closed()


def require_clear(slots: Sequence[Slot]) -> None:
    for slot in slots:
        if slot.unclear:
            message = f"the response to question {slot.number} is unclear: rewrite or remove it"
            raise Refused("REWRITE_NEEDED", message, question=str(slot.number))


def is_repeat(head: Head, request_id: str) -> bool:
    return bool(request_id) and head.request_id == request_id


def checked_responses(
    responses: Sequence[pb.LearnerResponse], slots: Sequence[Slot]
) -> dict[int, pb.LearnerResponse | None]:
    """The responses by question, with None for one that is taken back."""
    checked: dict[int, pb.LearnerResponse | None] = {}
    for response in responses:
        number = response.question
        if not 1 <= number <= len(slots):
            raise invalid(f"there is no question {number}: they go from 1 to {len(slots)}")
        if number in checked:
            raise invalid(f"question {number} has two responses")
        checked[number] = _checked(response, slots[number - 1].question.shown)
    return checked


def closed() -> Refused:
    return Refused("TEST_CLOSED", "this test closed at its due time")


def _checked(response: pb.LearnerResponse, shown: pb.ShownQuestion) -> pb.LearnerResponse | None:
    field = response.WhichOneof("value")
    if field is None or (field == "text" and not response.text.strip()):
        return None
    if field != _ANSWERED_WITH[shown.kind]:
        raise invalid(f"question {shown.number} is answered with `{_ANSWERED_WITH[shown.kind]}`")
    if len(response.text) > MAX_TEXT_LENGTH:
        raise invalid(f"a response is past the limit of {MAX_TEXT_LENGTH:,} characters")
    if field == "option" and not 1 <= response.option <= len(shown.options):
        raise invalid(f"the options of question {shown.number} go from 1 to {len(shown.options)}")
    # Built afresh, since a field that we do not know would be stored, and spoil a comparison.
    return pb.LearnerResponse(question=shown.number, **{field: getattr(response, field)})
