"""What one message shows of an atom, by rules alone. Its equations are checked elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Final

from wellposed_tutor.hints import intents
from wellposed_tutor.hints.intents import Intent
from wellposed_tutor.languages import HAN
from wellposed_tutor.path.explaining import content, own_words, reading
from wellposed_tutor.path.explaining.patterns import Text

_MOST_NOT_OWN: Final = 0.6
_LONGEST_REPLY: Final = {"en": 25, "zh": 36}
_SHORTEST_PART: Final = {"en": 3, "zh": 4}
_ON_TOPIC: Final = (
    "{add}|{subtract}|{multiply}|{divide}|{letter}|{both}|{bracket}|{bottom}|{undo}|"
    r"equa\w+|numbers?|sides?|solv\w+|answers?|solutions?|fractions?|decimals?|terms?|steps?|"
    r"move|signs?|same|balanced?|maths?|rules?|works?|because|its like|=|"
    # An answer to a question often only points at the mathematics.
    "(?:do|did|of|to) (?:it|that|them)|there (?:too|as well)|left|right|{vanish}|"
    "^(?:it|its|they|theyre|that|thats|yes|no)|"
    "^[它就对是不没]|一样|那边|左边|右边|对面|把它|"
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
    UNCLEAR = auto()
    """The learner has not understood the classmate."""
    GREETING = auto()
    OFF_TOPIC = "off-topic"


@dataclass(frozen=True)
class Finding:
    kind: Kind
    ideas: frozenset[str] = frozenset()
    misconceptions: tuple[str, ...] = ()
    own: Text = _NOTHING
    """The message without what is copied or merely listed."""
    hinted: frozenset[str] = frozenset()
    """The ideas that are not said outright, but follow from a few words or another idea."""

    def with_ideas(self, more: frozenset[str]) -> "Finding":
        """Those that a checked example or a model has shown. No misconception is outweighed."""
        if not more or self.misconceptions:
            return self
        return replace(
            self, kind=Kind.EXPLANATION, ideas=self.ideas | more, hinted=self.hinted - more
        )


def judge(
    atom: str, said: str, lesson: Sequence[str], asked: str = "", earlier: str = ""
) -> Finding:
    """`asked` is the idea that the classmate has just asked about, and `earlier` is the learner's
    message before this one, as a thought may begin there and end here.

    >>> sorted(judge("one-step-add", "take it off both sides so they stay even", ()).ideas)
    ['balance', 'both-sides']
    >>> judge("one-step-add", "opposite, both sides, stay equal", ()).kind
    <Kind.KEYWORDS: 'keywords'>
    """
    intent = intents.hear(said).intent
    if intent is Intent.DISTRESS:
        return Finding(Kind.DISTRESS)
    language = reading.language_of(said)
    whole = Text(_after_starter(reading.plain(said, language), language, asked), language)
    copied = own_words.copied(whole.plain, language, lesson)
    listed = own_words.listed(whole.plain, language)
    if own_words.share(whole.plain, copied) >= _MOST_NOT_OWN:
        return Finding(Kind.PASTED)
    on_topic = whole.mentions(_ON_TOPIC) or _takes_up(whole, asked)
    if on_topic and own_words.share(whole.plain, listed) >= _MOST_NOT_OWN:
        return Finding(Kind.KEYWORDS)
    own = Text(own_words.without(whole.plain, copied | listed), language)
    ideas = {idea for idea in content.ideas_of(atom) if shows(own, idea)}
    if asked and _replies(own, asked):
        ideas.add(asked)
    if earlier:
        ideas |= _completed(atom, judge(atom, earlier, lesson), own)
    against = content.misconceptions_of(atom)
    held = tuple(name for name in against if _believes(whole, name))
    ideas.difference_update(*(against[name] for name in held))
    if ideas or held:
        wordings = content.load(language, "ideas")
        # A term such as "cross multiplying" names a step, and does not say what it is.
        brief = len(reading.units(own.plain)) <= _SHORTEST_PART[language]
        hinted = frozenset(i for i in ideas if brief or not any(own.find(wordings[i]["ways"])))
        return Finding(Kind.EXPLANATION, frozenset(ideas), held, own, hinted)
    return Finding(_without_ideas(whole, intent, on_topic), own=own)


def shows(text: Text, idea: str) -> bool:
    return any(text.find(ways_of(idea, text.language)))


def ways_of(idea: str, language: str) -> list[str]:
    ideas = content.load(language, "ideas")
    return [way for each in content.shown_by(idea) for way in ideas[each]["ways"]]


def _after_starter(plain: str, language: str, idea: str) -> str:
    """A learner who is asked to finish a sentence may well type all of it. That is no copy."""
    if not idea:
        return plain
    starter = reading.plain(content.load(language, "ideas")[idea]["starter"], language)
    words = r"\W*".join(map(re.escape, re.findall(r"\w+", starter)))
    # Its "because" is what makes the rest a reason.
    kept = re.search(r"\bbecause\b.*|因为.*", starter.rstrip(". "))
    ending = re.sub(rf"^\W*{words}(?![a-z])[ .,]*", "", plain)
    if ending in ("", plain) or not kept:
        return ending or plain
    return kept[0] + (" " if language == "en" else "") + ending


def _replies(text: Text, idea: str) -> bool:
    """Whether it is a short answer, such as "take it away", that the question makes clear."""
    replies = content.load(text.language, "ideas")[idea].get("replies", ())
    length = len(reading.units(text.plain))
    return length <= _LONGEST_REPLY[text.language] and any(text.find(replies))


def _completed(atom: str, earlier: Finding, own: Text) -> set[str]:
    """The steps that two messages show together. A reason has to be given in one piece."""
    if earlier.misconceptions or earlier.own.language != own.language:
        return set()
    parts = (earlier.own.plain, own.plain)
    if min(len(reading.units(part)) for part in parts) < _SHORTEST_PART[own.language]:
        return set()
    joined = Text((" , " if own.language == "en" else ",").join(parts), own.language)
    steps = (idea for idea in content.ideas_of(atom) if not content.is_why(idea))
    return {idea for idea in steps if idea not in earlier.ideas and shows(joined, idea)}


def _takes_up(text: Text, idea: str) -> bool:
    """Whether it uses a word of the questions, such as the pizza of a comparison."""
    if not idea:
        return False
    questions = " ".join(content.load(text.language, "ideas")[idea]["questions"])
    return not _topics(reading.plain(questions, text.language)).isdisjoint(_topics(text.plain))


def _topics(plain: str) -> set[str]:
    """The longer English words, and the pairs of Chinese characters, that are not mere glue."""
    words = set(re.findall("[a-z]{5,}", plain)) - reading.listed("en", "glue", "fillers")
    pairs = re.findall(f"(?=([{HAN}]{{2}}))", plain)
    return words.union(pair for pair in pairs if reading.listed("zh", "glue").isdisjoint(pair))


def _believes(text: Text, misconception: str) -> bool:
    warning = content.load(text.language, "words")["warning"]
    ways = content.load(text.language, "misconceptions")[misconception]["ways"]
    return any(not re.search(warning, text.sentence_at(span)) for span in text.find(ways))


def _without_ideas(text: Text, intent: Intent, on_topic: bool) -> Kind:
    """When in doubt it is an attempt, since a child who is trying must not be told off."""
    if text.mentions("{pardon}"):
        return Kind.UNCLEAR
    if intent in _STRUGGLING:
        return Kind.STUCK
    if on_topic or intent is Intent.AGREEMENT or text.mentions("{attempt}"):
        return Kind.EXPLANATION
    return Kind.GREETING if intent is Intent.GREETING else Kind.OFF_TOPIC
