"""Builds all that a learner sees of an attempt. No other module makes these messages for them.

Of a question, only `shown` is ever copied, until `review`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wellposed.solutions import steps
from wellposed.solutions.move_wording import LINE_WORDS
from wellposed.solutions.steps import Piece
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed.v1.item_pb2 import Item
from wellposed_runtime import clock
from wellposed_tutor.guard import Gate, Screened
from wellposed_tutor.guard.fixed import Occasion
from wellposed_tutor.quizzes import spans
from wellposed_tutor.quizzes.attempt_rules import Head
from wellposed_tutor.quizzes.attempt_store import Work
from wellposed_tutor.quizzes.marking import GUESSED


@dataclass(frozen=True)
class Explanation:
    answer: spans.Line
    rows: Sequence[steps.Row]

    @property
    def lines(self) -> list[spans.Line]:
        return [self.answer, *(line for row in self.rows for line in (row.move, row.line))]


def outline(head: Head, now: int) -> pb.Attempt:
    """An attempt without its questions."""
    times = {
        name: clock.timestamp(moment)
        for name in ("due_time", "start_time", "submit_time")
        if (moment := getattr(head, name)) is not None
    }
    return pb.Attempt(
        name=head.name,
        source=head.source,
        title=Gate.label(head.title).text,
        mode=head.mode,
        review_policy=head.review_policy,
        state=head.state_at(now),
        due_time=times.get("due_time"),
        start_time=times.get("start_time"),
        submit_time=times.get("submit_time"),
        question_count=head.question_count,
        score=head.score,
        late=head.late,
        review_released=head.review_released_at(now),
    )


def attempt(work: Work, now: int) -> pb.Attempt:
    seen = outline(work.head, now)
    if work.head.state == pb.ATTEMPT_STATE_NOT_STARTED:
        return seen
    for slot in work.slots:
        question = seen.questions.add()
        question.CopyFrom(slot.question.shown)
        if slot.response:
            question.response.CopyFrom(slot.response)
        if slot.unclear and not work.head.submitted:
            question.rewrite = _rewrite(work).text
    return seen


def passed(work: Work) -> list[Screened]:
    """The texts of `attempt` that are neither the problems nor the learner's own."""
    return [Gate.label(work.head.title), _rewrite(work)]


def _rewrite(work: Work) -> Screened:
    return Gate.instead(Occasion.REWRITE, work.learner.language)


def explain(item: Item, worked: Sequence[WorkedStep], language: str) -> Explanation:
    """The last of the worked steps says the answer as a teacher would."""
    if worked:
        answer = spans.solution_line(worked[-1].line, worked[-1].conclusion, language)
        # The steps would show a story's equation.
        shown = () if item.model_written.story else worked
        return Explanation(answer, steps.working(item, shown, language).rows)
    words = LINE_WORDS[language]
    listed = [p for each in item.answers for p in (Piece(words.semicolon), Piece(each, True))]
    return Explanation(listed[1:] or [Piece(words.no_solution)], [])


def review(
    work: Work, explanations: Mapping[int, Explanation], formulas: spans.Formulas
) -> pb.ReleasedReview:
    """A question without an explanation is withheld."""
    seen = pb.ReleasedReview()
    for slot in work.slots:
        explanation = explanations.get(slot.number)
        if explanation is None or slot.mark is None:
            seen.questions.add(number=slot.number, withheld=True)
            continue
        seen.questions.add(
            number=slot.number,
            correct=slot.mark.correct,
            guessed=slot.mark.outcome == GUESSED,
            mistake=slot.mark.mistake,
            answer=spans.of(explanation.answer, formulas),
            right_response=slot.question.key if slot.question.HasField("key") else None,
            steps=[
                pb.ReviewedStep(
                    move=spans.of(row.move, formulas), line=spans.of(row.line, formulas)
                )
                for row in explanation.rows
            ],
        )
    return seen
