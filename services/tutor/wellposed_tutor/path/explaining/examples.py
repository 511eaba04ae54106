"""The steps that a worked example shows, from how its lines change.

Only the shape of a line is read, so an example counts only once the verifier has found it right.
It can show what to do, but never why.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from wellposed_tutor.path.explaining import content
from wellposed_tutor.path.explaining.claims import SOLVED

_LETTER: Final = re.compile("[a-z]")
_SIGN: Final = re.compile(r"(?<=[\w)])[-+=]")


def ideas_in(workings: Sequence[Sequence[str]], atom: str) -> frozenset[str]:
    """
    >>> sorted(ideas_in([["3(x+2)=2(x+5)", "3x+6=2x+10", "x+6=10"]], "brackets-both-sides"))
    ['distribute', 'gather']
    >>> ideas_in([["3(x+2)=18", "x=4"]], "brackets")
    frozenset()
    """
    found = {idea for lines in workings for idea in _shown(lines)}
    return frozenset(found.intersection(content.ideas_of(atom)))


def _shown(lines: Sequence[str]) -> Iterator[str]:
    # A bare answer shows no step.
    steps = [line for line in lines if not SOLVED.fullmatch(line)]
    if not steps[1:]:
        return
    found = {letter for line in lines if line not in steps for letter in _LETTER.findall(line)}
    if ";" in steps[0]:
        if any(len(set(_LETTER.findall(line))) == 1 for line in steps):
            yield "substitute"
            yield "add-equations"
        if len(found) > 1:
            yield "back-substitute"
        return
    if found:
        yield "finish"
    for before, after in pairwise(steps):
        yield from _changes(before, after)


def _changes(before: str, after: str) -> Iterator[str]:
    was, now = _letters_by_side(before), _letters_by_side(after)
    if re.search(r"\d\*?\([^)]*[a-z]", before) and "(" not in after:
        yield "distribute"
    if max(was) > 1 >= max(now):
        yield "combine"
    if min(was) > 0 == min(now):
        yield "gather"
    if re.fullmatch(r"\w+[/:]\w+=\w+[/:]\w+", before) and not re.search("[/:]", after):
        yield "cross-multiply"
    if len(_SIGN.findall(before)) == len(_SIGN.findall(after)):
        if "." in before and "." not in after:
            yield from ("power-of-ten", "every-term")
        if before.count("/") > 1 and "/" not in after:
            yield from ("common-multiple", "every-term")


def _letters_by_side(line: str) -> list[int]:
    return [len(_LETTER.findall(side)) for side in line.split("=")]
