"""Finds the stretches of a message that explain nothing: copied ones, and lists of keywords."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Final

from wellposed_tutor.languages import HAN
from wellposed_tutor.path.explaining import reading

_UNIT: Final = re.compile(rf"(?<![\w<])[a-z]{{2,}}|[{HAN}]", re.ASCII)
_PLACEHOLDER: Final = re.compile(r"\$?\{[^}]*\}")
# Lengths are in words for English, and in characters for Chinese.
_SHORTEST_SENTENCE: Final = {"en": 4, "zh": 6}
# Anybody might say "do the same to both sides", so a short likeness among other words is no copy.
_SHORTEST_COPY: Final = {"en": 8, "zh": 14}
_LONG_RUN: Final = {"en": 10, "zh": 17}
_SHORTEST_LIST: Final = {"en": 7, "zh": 22}
_SHORTEST_BARE_LIST: Final = {"en": 4, "zh": 9}
_LONGEST_ITEM: Final = {"en": 2, "zh": 5}
_FEWEST_ITEMS: Final = 3
_DENSE: Final = 0.8
_ALIKE: Final = 0.85
_IN_ORDER: Final = 0.5


def copied(text: str, language: str, lesson: Iterable[str]) -> set[int]:
    """The positions, in a plain text, of the units that come from the lesson.

    A sentence of the lesson is copied if some stretch of about its length has nearly all its
    units, and half of its pairs of neighbours. So shuffling and small changes do not hide it.
    """
    found = list(_UNIT.finditer(text))
    units = [each[0] for each in found]
    taken: set[int] = set()
    have, stock = Counter(units), reading.listed(language, "stock")
    runs = _runs(units, _LONG_RUN[language])
    for sentence in (each for source in lesson for each in _sentences(source, language)):
        if len(sentence) < _SHORTEST_SENTENCE[language] or stock.issuperset(sentence):
            continue
        if (Counter(sentence) & have).total() >= _ALIKE * len(sentence):
            taken |= _likeness(sentence, units)
        for run in _runs(sentence, _LONG_RUN[language]).keys() & runs.keys():
            taken.update(range(runs[run], runs[run] + len(run)))
    if len(taken) == len(units):
        return {each.start() for each in found}
    stretches = (list(run) for inside, run in groupby(range(len(units)), _near(taken)) if inside)
    long = (run for run in stretches if len(taken.intersection(run)) >= _SHORTEST_COPY[language])
    return {found[index].start() for run in long for index in run}


def listed(text: str, language: str) -> set[int]:
    """The positions of the units in runs with none of the small words that make a sentence."""
    glue = "|".join(sorted(reading.listed(language, "glue")))
    glue = rf"\b(?:{glue})\b" if language == "en" else rf"(?:{glue})(?!立)|\d"
    cuts = [(0, 0), *(each.span() for each in re.finditer(glue, text)), (len(text), len(text))]
    runs = [list(_UNIT.finditer(text, start, end)) for (_, start), (end, _) in pairwise(cuts)]
    fillers = reading.listed(language, "fillers")

    def is_list(run: list[re.Match[str]]) -> bool:
        keywords = sum(unit[0] not in fillers for unit in run)
        if len(runs) == 1:
            return keywords >= _SHORTEST_BARE_LIST[language]
        return keywords >= max(_SHORTEST_LIST[language], _DENSE * len(run))

    found = {unit.start() for run in filter(is_list, runs) for unit in run}
    return found | _items(text, language, glue)


def _items(text: str, language: str, glue: str) -> set[int]:
    """The units between commas, if most of what stands there is a bare word or two."""
    pieces = [each for each in re.finditer("[^,.]+", text) if _UNIT.search(each[0])]
    bare = (_UNIT.finditer(text, *each.span()) for each in pieces if not re.search(glue, each[0]))
    items = [units for units in map(list, bare) if len(units) <= _LONGEST_ITEM[language]]
    if len(items) < max(_FEWEST_ITEMS, len(pieces) / 2):
        return set()
    return {unit.start() for units in items for unit in units}


def share(text: str, positions: set[int]) -> float:
    return len(positions) / max(1, len(_UNIT.findall(text)))


def without(text: str, positions: set[int]) -> str:
    """A full stop takes the place of each unit, so that what is left does not join up."""
    return _UNIT.sub(
        lambda unit: "." * len(unit[0]) if unit.start() in positions else unit[0], text
    )


def _likeness(sentence: Sequence[str], units: Sequence[str]) -> set[int]:
    wanted, pairs = Counter(sentence), set(pairwise(sentence))
    width = round(len(sentence) / _ALIKE)
    taken: set[int] = set()
    for start, first in enumerate(units):
        stretch = units[start : start + width]
        if (
            first in wanted
            and len(pairs.intersection(pairwise(stretch))) >= _IN_ORDER * len(pairs)
            and (Counter(stretch) & wanted).total() >= _ALIKE * len(sentence)
        ):
            taken.update(start + at for at, unit in enumerate(stretch) if unit in wanted)
    return taken


def _near(taken: set[int]) -> Callable[[int], bool]:
    """A word or two slipped into a copy belong to it."""
    return lambda at: at in taken or all({at + way, at + 2 * way} & taken for way in (-1, 1))


def _runs(units: Sequence[str], length: int) -> dict[tuple[str, ...], int]:
    return {tuple(units[at : at + length]): at for at in range(len(units) - length + 1)}


@lru_cache(maxsize=16384)
def _sentences(source: str, language: str) -> list[list[str]]:
    if reading.language_of(source) != language:
        return []
    text = reading.plain(_PLACEHOLDER.sub(" ", source), language)
    return [_UNIT.findall(sentence) for sentence in text.split(".")]
