"""What one message shows of an atom, by rules alone. Its equations are checked elsewhere."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final

from wellposed_tutor.hints import intents
from wellposed_tutor.hints.intents import Intent
from wellposed_tutor.path.explaining import content, own_words, reading
from wellposed_tutor.path.explaining.patterns import Text

_MOST_NOT_OWN: Final = 0.6
_LONGEST_REPLY: Final = {"en": 25, "zh": 36}
_ON_TOPIC: Final = (
    "{add}|{subtract}|{multiply}|{divide}|{letter}|{both}|{bracket}|{bottom}|{undo}|"
    r"equa\w+|numbers?|sides?|solv\w+|answers?|solutions?|fractions?|decimals?|terms?|steps?|"
    r"move|signs?|same|balanced?|maths?|rules?|works?|because|its like|=|"
    # An answer to a question often only points at the mathematics.
    "(?:do|did|of|to) (?:it|that|them)|there (?:too|as well)|left|right|"
    "一样|那边|左边|右边|对面|把它|"
    "方程|式|数|算|解|移|消|项|步|等|代入|因为|就像|好比"
)
_NOTHING: Final = Text("", "en")
_STRUGGLING: Final = (Intent.STUCK, Intent.UPSET, Intent.BEGGING, Intent.TERM, Intent.SUM)


class Kind(StrEnum):
    EXPLANATION = auto()
    """It is about the mathematics, though it may be vague or wrong."""
    DISTRESS = auto()
    PASTED = auto()
    KEYWORDS = auto()
    STUCK = auto()
    GREETING = auto()
    OFF_TOPIC = "off-topic"


@dataclass(frozen=True)
class Finding:
    kind: Kind
    ideas: frozenset[str] = frozenset()
    misconceptions: tuple[str, ...] = ()
    own: Text = _NOTHING
    """The message without what is copied or merely listed."""


def judge(atom: str, said: str, lesson: Iterable[str], asked: str = "") -> Finding:
    """`asked` is the idea that the classmate has just asked about, if any.

    >>> sorted(judge("one-step-add", "take it off both sides so they stay even", ()).ideas)
    ['balance', 'both-sides']
    >>> judge("one-step-add", "opposite, both sides, stay equal", ()).kind
    <Kind.KEYWORDS: 'keywords'>
    """
    intent = intents.hear(said).intent
    if intent is Intent.DISTRESS:
        return Finding(Kind.DISTRESS)
    language = reading.language_of(said)
    whole = Text(reading.plain(said, language), language)
    copied = own_words.copied(whole.plain, language, lesson)
    listed = own_words.listed(whole.plain, language)
    if own_words.share(whole.plain, copied) >= _MOST_NOT_OWN:
        return Finding(Kind.PASTED)
    on_topic = whole.mentions(_ON_TOPIC)
    if on_topic and own_words.share(whole.plain, listed) >= _MOST_NOT_OWN:
        return Finding(Kind.KEYWORDS)
    own = Text(own_words.without(whole.plain, copied | listed), language)
    ideas = {idea for idea in content.ideas_of(atom) if shows(own, idea)}
    if asked and _replies(own, asked):
        ideas.add(asked)
    against = content.misconceptions_of(atom)
    held = tuple(name for name in against if _believes(whole, name))
    ideas.difference_update(*(against[name] for name in held))
    if ideas or held:
        return Finding(Kind.EXPLANATION, frozenset(ideas), held, own)
    return Finding(_without_ideas(intent, on_topic), own=own)


def shows(text: Text, idea: str) -> bool:
    return any(text.find(ways_of(idea, text.language)))


def ways_of(idea: str, language: str) -> list[str]:
    ideas = content.load(language, "ideas")
    return [way for each in content.shown_by(idea) for way in ideas[each]["ways"]]


def _replies(text: Text, idea: str) -> bool:
    """Whether it is a short answer, such as "take it away", that the question makes clear."""
    replies = content.load(text.language, "ideas")[idea].get("replies", ())
    length = len(reading.units(text.plain))
    return length <= _LONGEST_REPLY[text.language] and any(text.find(replies))


def _believes(text: Text, misconception: str) -> bool:
    warning = content.load(text.language, "words")["warning"]
    ways = content.load(text.language, "misconceptions")[misconception]["ways"]
    return any(not re.search(warning, text.sentence_at(span)) for span in text.find(ways))


def _without_ideas(intent: Intent, on_topic: bool) -> Kind:
    if intent in _STRUGGLING:
        return Kind.STUCK
    if on_topic or intent is Intent.AGREEMENT:
        return Kind.EXPLANATION
    return Kind.GREETING if intent is Intent.GREETING else Kind.OFF_TOPIC
