"""What an author may ask for: titles, kinds of question, modes, due times and review policies."""

from collections.abc import Sequence
from typing import TypeAlias

from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.assignment_pb2 import ClassAssignment
from wellposed_runtime.errors import invalid
from wellposed_runtime.resources import is_plain
from wellposed_tutor.guard import labels

MAX_TITLE_LENGTH = 200
MAX_QUESTIONS = 1000

Kind: TypeAlias = pb.QuestionKind.ValueType


def check_title(title: str) -> None:
    if title and not is_plain(title, MAX_TITLE_LENGTH):
        raise invalid(f"title must be one line of at most {MAX_TITLE_LENGTH} characters")
    if labels.states_a_value(title):
        raise invalid(
            f"learners see the title, so it must not state a value, as {title!r} does: give another"
        )


def inherited_title(title: str) -> str:
    r"""A paper's title, made to fit. It is not this caller's fault if it does not.

    >>> inherited_title("Week\n1\0")
    'Week 1'
    """
    return "".join(c if is_plain(c, 1) else " " for c in title[:MAX_TITLE_LENGTH]).strip()


def check_review_policy(policy: pb.ReviewPolicy.ValueType) -> None:
    if policy not in pb.ReviewPolicy.values():
        raise invalid(f"review_policy {policy} is not one that this tutor knows")


def check_kinds(kinds: Sequence[Kind]) -> None:
    if len(kinds) > MAX_QUESTIONS:
        raise invalid(f"kinds is past the limit of {MAX_QUESTIONS:,} questions")
    if not all(kind and kind in pb.QuestionKind.values() for kind in kinds):
        raise invalid("a question's kind must be fill, choice or judge")


def kind_at(kinds: Sequence[Kind], index: int) -> Kind:
    return kinds[index % len(kinds)] if kinds else pb.QUESTION_KIND_FILL


def check_assignment(assignment: ClassAssignment) -> None:
    check_title(assignment.title)
    check_kinds(assignment.kinds)
    check_review_policy(assignment.review_policy)
    if not assignment.WhichOneof("work"):
        raise invalid("give a quiz or a class_set")
    if assignment.kinds and assignment.HasField("quiz"):
        raise invalid("kinds is for a class set: a quiz's questions are fixed")
    if assignment.mode not in (pb.WORK_MODE_HOMEWORK, pb.WORK_MODE_TEST):
        raise invalid("mode must be homework or test")
    after_due = assignment.review_policy == pb.REVIEW_POLICY_AFTER_DUE
    if after_due and not assignment.HasField("due_time"):
        raise invalid("a review after the due time needs a due_time")
