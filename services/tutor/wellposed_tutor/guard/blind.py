"""The check for a model's text. It is never told the problem or the answer, so it is no oracle.

A text passes only if it is plain sentences, made of listed words. The sentences of a hint that
would not pass, which include all that hold mathematics, are placeholders to the model. Each stands
for whole sentences and must be used as one, so no text can say "x is {A}", or turn "subtract 5"
into "add 5".
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from itertools import combinations, groupby, pairwise
from string import ascii_uppercase
from typing import Final

from wellposed_tutor.guard import vocabulary
from wellposed_tutor.guard.masking import masked
from wellposed_tutor.guard.vocabulary import Kind, Word
from wellposed_tutor.languages import HAN, SPACE


class Fault(StrEnum):
    """Why a text was dropped. Each value is a label in metrics."""

    LENGTH = auto()
    NUMBER = auto()
    FORM = auto()
    """Mathematics, markup, a link, another script, or anything else but plain sentences."""
    PLACEHOLDER = auto()
    CLAIM = auto()
    VERDICT = auto()
    SCOLDING = auto()
    VOCABULARY = auto()
    UNFAITHFUL = auto()
    """It advises something that the hint does not, or leaves out something that the hint says."""
    REPEAT = auto()


class Dropped(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault


_MOST_CHARACTERS: Final = {"en": 320, "zh": 120}
_MOST_NEW_SENTENCES: Final = 3
_PLACEHOLDER: Final = re.compile(r"(\{[A-Z]\})")
_BREAK: Final = re.compile(r"(?<=[.?!])\s+|(?<=[。？！])")
_ENGLISH: Final = r"[A-Za-z][a-z]*(?:['-][a-z]+)*"
_UNIT: Final = {"en": re.compile(_ENGLISH), "zh": re.compile(f"[{HAN}]")}
_SENTENCE: Final = {
    "en": re.compile(rf"{_ENGLISH}(?:(?:[,;:]? | ?— ?| - ){_ENGLISH})*[.?!]"),
    "zh": re.compile(rf"[{HAN}]+(?:[，、；：][{HAN}]+)*[。？！]"),
}
_CLAUSE: Final = re.compile("[,;:—，、；：]| - ")
_WIDE_MARKS: Final = str.maketrans(",;:?!.", "，；：？！。")


@dataclass(frozen=True)
class Hidden:
    """The body of a rule-based hint, parted into what a model may see and what it may not.

    >>> Hidden("Subtract 5 from both sides. What do you get?", "en", ("x",)).text
    '{A} What do you get?'
    """

    body: str
    language: str
    unknowns: tuple[str, ...]

    @property
    def text(self) -> str:
        """With placeholders."""
        return SPACE[self.language].join(shown for shown, _ in self._runs)

    @property
    def kept(self) -> dict[str, str]:
        """What each placeholder stands for. A model may be shown only the `gist` of it."""
        return {shown: text for shown, text in self._runs if shown != text}

    def gist(self, text: str) -> str:
        return masked(text, self.unknowns)

    @cached_property
    def _runs(self) -> list[tuple[str, str]]:
        space = SPACE[self.language]
        placeholders = (f"{{{letter}}}" for letter in ascii_uppercase)
        runs = groupby(_sentences(self.body), lambda each: bool(_fault(each, self)))
        texts = ((closed, space.join(run)) for closed, run in runs)
        return [(next(placeholders) if closed else text, text) for closed, text in texts]


def reworded(reply: str, hint: Hidden) -> str:
    """The reply with its placeholders filled. Raises `Dropped`."""
    pieces = [piece.strip() for piece in _PLACEHOLDER.split(_tidied(reply, hint.language))]
    # A full stop after a placeholder is a harmless habit: the sentence brings its own.
    pieces[2::2] = [piece.removeprefix(".").removeprefix("。").strip() for piece in pieces[2::2]]
    if pieces[1::2] != list(hint.kept):
        raise Dropped(Fault.PLACEHOLDER)
    if any(piece[-1] not in ".?!。？！" for piece in pieces[:-1:2] if piece):
        raise Dropped(Fault.PLACEHOLDER)
    if any(piece[0].islower() for piece in pieces[2::2] if piece):
        raise Dropped(Fault.PLACEHOLDER)
    own = [sentence for piece in pieces[::2] for sentence in _sentences(piece)]
    given = _sentences(_PLACEHOLDER.sub("", hint.text))
    _check(own, hint, len(given))
    advice = _rows(given, hint.language)
    # In order too, or "the left side by the right side" could be turned round.
    retold = [row for row in _rows(own, hint.language) if row in advice]
    if retold != advice or (given and not own) or (_asks(given) and not _asks(own)):
        raise Dropped(Fault.UNFAITHFUL)
    space = SPACE[hint.language]
    return space.join(hint.kept.get(piece, piece) for piece in pieces if piece)


def answered(reply: str, hint: Hidden) -> str:
    """A reply to a learner's words, which the whole hint is to follow. Raises `Dropped`."""
    reply = _tidied(reply, hint.language)
    if _PLACEHOLDER.search(reply):
        raise Dropped(Fault.PLACEHOLDER)
    _check(_sentences(reply), hint, 0)
    return reply


def fresh(text: str, recent: Sequence[str]) -> str:
    """Raises `Dropped` if the learner has just read it."""
    if any(text.lower() in earlier.lower() for earlier in recent):
        raise Dropped(Fault.REPEAT)
    return text


def _tidied(reply: str, language: str) -> str:
    """Only what changes no word. What is checked is this text, and it is this that is sent."""
    reply = " ".join(reply.replace("’", "'").split())
    if reply[:1] + reply[-1:] in ('""', "“”"):
        reply = reply[1:-1].strip()
    if language == "zh":
        reply = re.sub(" ?([，；：？！。]) ?", r"\1", reply.translate(_WIDE_MARKS))
    if not 0 < len(reply) <= _MOST_CHARACTERS[language]:
        raise Dropped(Fault.LENGTH)
    return reply


def _check(sentences: Sequence[str], hint: Hidden, given: int) -> None:
    for sentence in sentences:
        if fault := _fault(sentence, hint):
            raise Dropped(fault)
    if len(sentences) > given + _MOST_NEW_SENTENCES:
        raise Dropped(Fault.LENGTH)
    if len(set(sentences)) < len(sentences):
        raise Dropped(Fault.REPEAT)
    if hint.language == "en" and _is_acrostic(sentences):
        raise Dropped(Fault.NUMBER)
    allowed = _rows(_sentences(hint.body), hint.language)
    if any(row not in allowed for row in _rows(sentences, hint.language)):
        raise Dropped(Fault.UNFAITHFUL)


def _fault(sentence: str, hint: Hidden) -> Fault | None:
    language, unknowns = hint.language, [letter.lower() for letter in hint.unknowns]
    if any(character.isdigit() for character in sentence):
        return Fault.NUMBER
    if not _SENTENCE[language].fullmatch(sentence):
        return Fault.FORM
    words = _words(sentence, language)
    known = vocabulary.load(language)
    text = sentence.lower()
    without_idioms = text
    for word in words:
        if word.kind is Kind.IDIOM:
            without_idioms = without_idioms.replace(word.text, "_")
    for name, sign in known.forbidden.items():
        if sign.search(without_idioms if name == Fault.NUMBER else text):
            return Fault(name)
    if any(word.kind in (Kind.UNKNOWN, Kind.HEARD) or word.text in unknowns for word in words):
        return Fault.VOCABULARY
    # Saying a word over and over is a way to count.
    if any(one == other for one, other in pairwise(words)):
        return Fault.REPEAT
    return None


def _is_acrostic(sentences: Sequence[str]) -> bool:
    """Whether the first letters of some sentences in a row, or of their words, spell a number."""
    number = vocabulary.load("en").forbidden[Fault.NUMBER]
    rows = [sentences[start:end] for start, end in combinations(range(len(sentences) + 1), 2)]
    runs = [*rows, *(" ".join(row).split() for row in rows)]
    return any(number.fullmatch("".join(each[0] for each in run).lower()) for run in runs)


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _BREAK.split(text) if sentence.strip()]


def _words(sentence: str, language: str) -> list[Word]:
    clauses = (_UNIT[language].findall(clause) for clause in _CLAUSE.split(sentence.lower()))
    return [word for units in clauses for word in vocabulary.load(language).split(units)]


def _rows(sentences: Sequence[str], language: str) -> list[int]:
    """Which of the subject's words they use, in the order of first use."""
    words = (word for sentence in sentences for word in _words(sentence, language))
    return list(dict.fromkeys(word.row for word in words if word.kind is Kind.SUBJECT))


def _asks(sentences: Sequence[str]) -> bool:
    return any(sentence.endswith(("?", "？")) for sentence in sentences)
