"""Turns what a child typed into the plain form that patterns are written for."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Final

from wellposed_tutor.guard import vocabulary
from wellposed_tutor.languages import HAN
from wellposed_tutor.path.explaining import content

_MARKS: Final = str.maketrans("。!?\n;:、−–—", "....,,,--,", "'’`\"“”")
_STOP: Final = re.compile(r"(?<!\d)\.|\.(?!\d)")
_BARE_EQUALITY: Final = re.compile(
    r"(?<![\w)/*+.-])(?<![-+*/] )(-?\d+) ?(?:=|equals|等于) ?(-?\d+)(?![\w(/]|\.\d| ?[-+*/])",
    re.ASCII,
)
_UNITS: Final = re.compile(rf"[a-z]{{2,}}|\bi\b|[{HAN}]", re.ASCII)
_SHORTEST_SLIP: Final = 4
_CLOSE: Final = 0.8


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def language_of(text: str) -> str:
    """
    >>> language_of("两边都减 x"), language_of("take x off both sides (两边)")
    ('zh', 'en')
    """
    found = units(folded(text))
    return "zh" if 2 * sum(not unit.isascii() for unit in found) > len(found) else "en"


def units(text: str) -> list[str]:
    """The English words and Chinese characters of a folded text, without its mathematics."""
    return _UNITS.findall(text)


def plain(text: str, language: str) -> str:
    """Spelling is mended, and only two marks are left: the full stop and the comma.

    An equality of bare numbers becomes a word, as it matters only whether it is true.

    >>> plain("U devide; it's 0 = 0, not 0.5!", "en")
    'you divide , its <same> , not 0.5 .'
    >>> plain("两遍都减 5，得到 3=5。", "zh")
    '两边都减5,得到<unequal>.'
    """
    text = folded(text).replace("<", " ").translate(_MARKS)
    text = _BARE_EQUALITY.sub(lambda m: "<same>" if m[1] == m[2] else "<unequal>", text)
    if language == "en":
        text = _STOP.sub(" . ", text).replace(",", " , ")
        return " ".join(re.sub(r"\w+", lambda word: _mended(word[0]), text).split())
    # Between Chinese words, a space is a pause.
    text = "".join(re.sub(rf"(?<=[{HAN}])\s+(?=[{HAN}])", ",", text).split())
    for slip, meant in content.load("zh", "words")["slips"].items():
        text = text.replace(slip, meant)
    return text


@cache
def listed(language: str, *lists: str) -> frozenset[str]:
    words = content.load(language, "words")
    return frozenset(word for name in lists for word in words[name].split())


@lru_cache(maxsize=8192)
def _mended(word: str) -> str:
    if meant := content.load("en", "words")["slips"].get(word):
        return str(meant)
    if len(word) < _SHORTEST_SLIP or not word.isalpha() or word in _real_words():
        return word
    alike = sorted(each for each in listed("en", "spelled") if each[0] == word[0])
    return next(iter(get_close_matches(word, alike, 1, _CLOSE)), word)


@cache
def _real_words() -> frozenset[str]:
    """A word that a pattern spells out is no slip either."""
    files = [content.load("en", name) for name in ("ideas", "misconceptions")]
    patterns = [way for file in files for each in file.values() for way in each["ways"]]
    words = content.load("en", "words")
    patterns += [*words["concepts"].values(), words["negation"], words["warning"]]
    spelt = re.findall(r"(?<![\\a-z])[a-z]+(?![a-z\\])", " ".join(patterns))
    return listed("en", "spelled", "ordinary", "glue").union(vocabulary.load("en").words, spelt)
