"""Finds a way of saying something in a plain text, unless the text denies it.

A pattern is regular expressions, its parts, with a gap between each and the next:

    A ~ B   B follows within a few words, in the same sentence
    A ^ B   B follows in the same clause or the next, with no other "if" between
    A … B   B follows within about a sentence
    A & B   as `…`, in either order

`{name}` stands for a concept of words.toml. A part does not count where a negation governs it,
unless the part before has matched that negation.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Final

from wellposed_tutor.path.explaining import content

Span = tuple[int, int]

_GAP: Final = re.compile(" ([~^…&]) ")
_CONCEPT: Final = re.compile(r"\{([a-z]+)\}")
_WITHIN: Final = {
    "en": {"~": r"[^.]{0,26}", "^": r"(?:(?!\b(?:if|when)\b)[^.]){0,60}", "…": r".{0,75}"},
    "zh": {"~": r"[^.]{0,7}", "^": r"(?:(?!如果|要是)[^.]){0,16}", "…": r".{0,22}"},
}
_NEGATION_REACHES: Final = {"en": 45, "zh": 10}


@dataclass(frozen=True)
class Text:
    plain: str
    language: str

    def find(self, patterns: Iterable[str]) -> Iterator[Span]:
        """
        >>> def says(text): return any(Text(text, "en").find(["{divide} ~ {both}"]))
        >>> says("divide on both sides"), says("you dont divide on both sides")
        (True, False)
        """
        for pattern in patterns:
            parts, gaps = pieces(pattern)
            yield from self._chains(parts, gaps)
            if "&" in gaps:
                turn = gaps.index("&") + 1
                turned = [*gaps[turn:], "&", *gaps[: turn - 1]]
                yield from self._chains([*parts[turn:], *parts[:turn]], turned)

    def mentions(self, part: str) -> bool:
        """Denied or not."""
        return bool(self._spans(part))

    def sentence_at(self, span: Span) -> str:
        start = self.plain.rfind(".", 0, span[0]) + 1
        return self.plain[start : span[1]] + self.plain[span[1] :].partition(".")[0]

    def _chains(self, parts: Sequence[str], gaps: Sequence[str]) -> list[Span]:
        # For each place where the latest part was found, where its chain began.
        chains = {span: span[0] for span in self._spans(parts[0]) if self._stands(span, (0, 0))}
        for part, gap in zip(parts[1:], gaps, strict=True):
            within = re.compile(_WITHIN[self.language][gap.replace("&", "…")])
            chains = {
                span: start
                for span in (self._spans(part) if chains else ())
                for last, start in chains.items()
                if last[1] <= span[0]
                and within.fullmatch(self.plain, last[1], span[0])
                and self._stands(span, last)
            }
        return [(start, span[1]) for span, start in chains.items()]

    def _spans(self, part: str) -> list[Span]:
        return [found.span() for found in _part(part, self.language).finditer(self.plain)]

    def _stands(self, span: Span, last: Span) -> bool:
        return all(
            last[0] <= sign < last[1] or span[0] <= sign < span[1]
            for sign, start, end in self._denied
            if start <= span[0] < end
        )

    @cached_property
    def _denied(self) -> list[tuple[int, int, int]]:
        """Where each negation is, and from where to where it governs."""
        words = content.load(self.language, "words")
        breaks = [found.start() for found in re.finditer(words["clause"], self.plain)]
        denied = []
        for sign in re.finditer(words["negation"], self.plain):
            furthest = sign.end() + _NEGATION_REACHES[self.language]
            end = min([furthest, *(at for at in breaks if at >= sign.end())])
            denied.append((sign.start(), sign.end(), end))
        for sign in re.finditer(words["denial"], self.plain):
            start = max([0, *(at for at in breaks if at < sign.start())])
            denied.append((sign.start(), start, sign.start()))
        return denied


def pieces(pattern: str) -> tuple[list[str], list[str]]:
    """Its parts, and the gaps between them."""
    found = _GAP.split(pattern)
    return found[::2], found[1::2]


def concepts_in(patterns: Iterable[str]) -> set[str]:
    return {name for pattern in patterns for name in _CONCEPT.findall(pattern)}


def expanded(part: str, language: str) -> str:
    concepts = content.load(language, "words")["concepts"]
    return _CONCEPT.sub(lambda name: f"(?:{expanded(concepts[name[1]], language)})", part)


@cache
def _part(part: str, language: str) -> re.Pattern[str]:
    whole = f"(?:{expanded(part, language)})"
    # Not inside a word; but a part may begin or end with a symbol that touches one.
    edge = r"(?:(?<!\w)|(?!\w))" if language == "en" else ""
    return re.compile(edge + whole + edge)
