"""What a model is shown of a text: words of the vocabulary, and one mask for any run of the rest.

Nothing here recognises a number, a name or an address. They are hidden because they are not
listed, in whatever script or spelling. A mask does not show the length or kind of what it hides.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Final

from wellposed_tutor.guard import vocabulary
from wellposed_tutor.guard.vocabulary import Kind
from wellposed_tutor.languages import HAN, LANGUAGES

MASK: Final = "[…]"
_MOST_TOKENS: Final = 80
_SHOWN: Final = (Kind.HEARD, Kind.PLAIN, Kind.SUBJECT)
_MARKS: Final = ".,?!。"
_RUNS: Final = re.compile(rf"[{HAN}]+|。|[^\s{HAN}。]+")


def masked(text: str, private: Iterable[str] = ()) -> str:
    """`private` are names, whose words are hidden even where they are ordinary ones.

    >>> masked("Is it minus twenty-one, or 7?"), masked("是三分之二吗？")
    ('is it […]?', '是 […] 吗?')
    >>> masked("I'm Will and I need help", private=["Will Smith"])
    "i'm […] and i need help"
    """
    tokens = list(_tokens(_folded(text), _parts(private)))
    leaning = {word for each in LANGUAGES for word in vocabulary.load(each).leaning}
    kept: list[str] = []
    # From the end, since whether a word is shown can depend on the next.
    for token in reversed(tokens):
        if token in leaning and (not kept or kept[-1] == MASK or kept[-1] in _MARKS):
            token = MASK
        while token == MASK and (kept[-1:] == [MASK] or _mark_before_a_mask(kept)):
            kept.pop()
        kept.append(token)
    return _joined(kept[::-1][:_MOST_TOKENS])


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def _parts(names: Iterable[str]) -> frozenset[str]:
    return frozenset(re.findall(rf"[{HAN}]|[a-z]+", _folded(" ".join(names))))


def _mark_before_a_mask(kept: list[str]) -> bool:
    return len(kept) > 1 and kept[-1] in _MARKS and kept[-2] == MASK


def _tokens(text: str, private: frozenset[str]) -> Iterator[str]:
    for script, pieces in groupby(_pieces(text), _script):
        if script is None:
            # Only the last of a run counts, which also keeps "7!?" from differing from "7?".
            yield "".join(pieces)[-1]
            continue
        units = [unit for piece in pieces for unit in (piece if script == "zh" else [piece])]
        units = [MASK if unit.partition("'")[0] in private else unit for unit in units]
        for word in vocabulary.load(script).split(units):
            yield word.text if word.kind in _SHOWN else MASK


def _pieces(text: str) -> Iterator[str]:
    """A mark counts only at the end of a run, so "help.me@work.in" is not four words."""
    for run in _RUNS.findall(text):
        word = run.rstrip(_MARKS)
        yield from filter(None, (word, run[len(word) :]))


def _script(piece: str) -> str | None:
    if not piece.strip(_MARKS):
        return None
    return "zh" if re.match(f"[{HAN}]", piece) else "en"


def _joined(tokens: list[str]) -> str:
    return re.sub(rf" (?=[{_MARKS}])|(?<=[{HAN}{_MARKS}]) (?=[{HAN}])", "", " ".join(tokens))
