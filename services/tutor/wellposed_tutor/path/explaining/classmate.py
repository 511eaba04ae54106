"""What the classmate makes of a turn, and says next.

No question is asked twice in a round, and each reply that goes on asks one. So a round always
ends: in a pass, or with the way back to the lesson.
"""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Final, NamedTuple

from wellposed_tutor.hints import wording
from wellposed_tutor.languages import SPACE
from wellposed_tutor.path.explaining import content
from wellposed_tutor.path.explaining.judge import Finding, Kind

# A detour is no failure to explain, so the first few cost the learner none of an idea's questions.
_DETOURS: Final = (Kind.GREETING, Kind.OFF_TOPIC, Kind.PASTED, Kind.KEYWORDS)


class State(StrEnum):
    OPEN = auto()
    PASSED = auto()
    BACK_TO_LESSON = auto()


class Maths(StrEnum):
    NONE = auto()
    RIGHT = auto()
    WRONG = auto()
    SET_ASIDE = "set-aside"


@dataclass(frozen=True)
class Standing:
    state: str = State.OPEN
    shown: tuple[str, ...] = ()
    asked: str = ""
    """The idea that the last question was about."""
    doubt: bool = False
    """A wrong example has been neither mended nor replaced by words."""
    contested: tuple[str, ...] = ()
    """Ideas that a misconception has taken back. Each must be said outright, or hinted at twice."""
    used: tuple[str, ...] = ()
    """The key of each list of wordings, once for each that has been taken from it this round."""


class Reply(NamedTuple):
    lead: str
    question: str = ""
    """If it is an ordinary one, which a model may reword."""

    @property
    def text(self) -> str:
        return self.lead + self.question


def opening(atom: str, before: Standing, language: str) -> tuple[Standing, Reply]:
    """A new round. It keeps the ideas that have been shown."""
    talk, voice = content.load(language, "talk"), _Voice(language, ())
    standing, topic = Standing(shown=before.shown, doubt=before.doubt), talk["topic"][atom]
    if not before.shown:
        return standing, Reply(talk["opening"][0].format(topic=topic))
    return _ask(atom, standing, voice, talk["again"][0].format(topic=topic))


def closing(standing: Standing, language: str) -> Reply:
    key = "passed" if standing.state == State.PASSED else "lesson"
    return Reply(content.load(language, "talk")[key][0])


def take(
    atom: str, standing: Standing, found: Finding, maths: Maths, language: str
) -> tuple[Standing, Reply]:
    voice = _Voice(language, standing.used)
    if found.kind is Kind.DISTRESS:
        care = voice.any("distress", list(wording.load(language, "talk")["distress"]))
        return replace(standing, used=voice.used), Reply(care)
    if standing.state != State.OPEN:
        return standing, closing(standing, language)
    after = _learned(atom, standing, found, maths)
    if len(after.shown) == len(content.ideas_of(atom)) and not after.doubt:
        after = replace(after, state=State.PASSED, asked="")
        return after, closing(after, language)
    if puzzled := _puzzled(found, maths, voice):
        return replace(after, used=voice.used, asked=""), Reply(puzzled)
    talk = content.load(language, "talk")
    if found.kind in _DETOURS and (steer := voice.next(found.kind, talk["lead"][found.kind])):
        if back := voice.next("back", talk["back-to-question" if after.asked else "back"]):
            return replace(after, used=voice.used), Reply(steer + SPACE[language] + back)
        return _ask(atom, after, voice, steer)
    lead = _lead(found, maths, grew=bool(set(after.shown) - set(standing.shown)))
    return _ask(atom, after, voice, voice.any(lead, talk["lead"][lead]))


def _learned(atom: str, standing: Standing, found: Finding, maths: Maths) -> Standing:
    against = content.misconceptions_of(atom)
    denied = {idea for name in found.misconceptions for idea in against[name]}
    earned = found.ideas - found.hinted.intersection(standing.contested)
    shown = earned.union(standing.shown) - denied
    contested = tuple(sorted(denied | (set(standing.contested) - found.ideas)))
    mended = maths is Maths.RIGHT or bool(found.ideas)
    doubt = maths is Maths.WRONG or (standing.doubt and not mended)
    ordered = tuple(idea for idea in content.ideas_of(atom) if idea in shown)
    return replace(standing, shown=ordered, doubt=doubt, contested=contested)


def _puzzled(found: Finding, maths: Maths, voice: "_Voice") -> str:
    """A question on what is wrong, which does not say what is right."""
    for name in found.misconceptions:
        question = content.load(voice.language, "misconceptions")[name]["question"]
        if fresh := voice.next(name, [question]):
            return fresh
    if maths is Maths.WRONG:
        return voice.next("wrong-maths", content.load(voice.language, "talk")["wrong-maths"])
    return ""


def _lead(found: Finding, maths: Maths, grew: bool) -> str:
    if found.misconceptions or maths is Maths.WRONG:
        return "doubt"
    if grew:
        return "progress"
    if maths in (Maths.RIGHT, Maths.SET_ASIDE):
        return f"example-{maths}"
    if found.ideas:
        return "heard"
    return "vague" if found.kind is Kind.EXPLANATION else found.kind


def _ask(atom: str, standing: Standing, voice: "_Voice", lead: str) -> tuple[Standing, Reply]:
    """The next question on the first idea that is missing, then its starter, then the lesson."""
    talk = content.load(voice.language, "talk")
    idea = next((each for each in content.ideas_of(atom) if each not in standing.shown), "")
    if idea:
        texts = content.load(voice.language, "ideas")[idea]
        starter = talk["starter"][0].format(starter=texts["starter"])
        question = voice.next(idea, [*texts["questions"], starter])
    else:
        starter, question = "", voice.next("example", talk["example"])
    if not question:
        standing = replace(standing, state=State.BACK_TO_LESSON, asked="")
        return standing, closing(standing, voice.language)
    lead += SPACE[voice.language]
    reply = Reply(lead + question) if question == starter else Reply(lead, question)
    return replace(standing, asked=idea, used=voice.used), reply


class _Voice:
    """Takes wordings from their lists in order, and keeps count."""

    def __init__(self, language: str, used: tuple[str, ...]) -> None:
        self.language = language
        self._taken = Counter(used)

    @property
    def used(self) -> tuple[str, ...]:
        return tuple(self._taken.elements())

    def next(self, key: str, texts: list[str]) -> str:
        """Empty once all have been used."""
        return self.any(key, texts) if self._taken[key] < len(texts) else ""

    def any(self, key: str, texts: list[str]) -> str:
        self._taken[key] += 1
        return texts[(self._taken[key] - 1) % len(texts)]
