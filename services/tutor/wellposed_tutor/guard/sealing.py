"""Checks a whole response. Every text field that is not listed here must be screened."""

from collections.abc import Iterator
from typing import Final

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from wellposed_tutor.guard.passes import M, Screened, ScreenedFile, Sealed, Unscreened
from wellposed_tutor.guard.stamp import STAMP


def _ours(*names: str) -> frozenset[str]:
    return frozenset(f"wellposed.v1.{name}" for name in names)


# Names and codes, which nobody writes as prose.
_CODES: Final = _ours(
    "Dialogue.name",
    "Dialogue.language",
    "Attempt.name",
    "Attempt.source",
    "Atom.name",
    "Atom.prerequisites",
    "Atom.common_core",
    "Atom.china",
    "Atom.schemas",
    "AtomStanding.locked_by",
    "LearnerMap.next_atom",
    "Diagnosis.name",
    "Interest.name",
    "LearnerInterests.chosen",
    "GetLessonVideoResponse.url",
    "LessonVideo.media_type",
    "TeachBack.atom",
    "TeachBack.language",
    "Practice.next_atom",
    "PracticeProblem.name",
    "PracticeProblem.dialogue",
    "ListAttemptsResponse.next_page_token",
    "Dashboard.language",
    "Dashboard.week_start",
    "DashboardTopic.atom",
    "FollowingParent.parent",
    "ParentNote.name",
    "ListUnreadNotesResponse.next_page_token",
    "ExportOwnDataResponse.next_page_token",
)
# The problem itself, as its author put it or the verifier read it.
_PROBLEMS: Final = _ours("Dialogue.statement", "ShownQuestion.prompt", "ShownQuestion.unknowns")
# What this learner typed.
_ECHOES: Final = _ours("PastTurn.said", "TeachBackTurn.said", "ShownQuestion.response")
# The two exceptions: a quiz's options, and a review that its author has released.
_RELEASED: Final = _ours("ShownQuestion.options", "GetReviewResponse.review")

UNSCREENED: Final = _CODES | _PROBLEMS | _ECHOES | _RELEASED
_TEXT: Final = (FieldDescriptor.TYPE_STRING, FieldDescriptor.TYPE_BYTES)


def seal(response: M, *passed: Screened | ScreenedFile) -> Sealed[M]:
    """Raises `Unscreened` unless each text of the response is, whole, one of those that passed."""
    allowed: set[object] = {each.text for each in passed if type(each) is Screened}
    allowed |= {each.content for each in passed if type(each) is ScreenedFile}
    for name, text in _texts(response):
        if text not in allowed:
            raise Unscreened(f"{name} holds a text that has not passed the gate")
    return Sealed(STAMP, response.SerializeToString())


def _texts(message: Message) -> Iterator[tuple[str, object]]:
    for field, value in message.ListFields():
        if field.full_name in UNSCREENED:
            continue
        values = value if field.is_repeated else [value]
        if field.type in _TEXT:
            yield from ((field.full_name, text) for text in values)
        elif field.message_type and field.message_type.GetOptions().map_entry:
            raise Unscreened(f"{field.full_name} is a map, whose keys cannot be screened")
        elif field.message_type:
            for inner in values:
                yield from _texts(inner)
