"""Reads lines that bring in a letter of the learner's own: `let u = x^2`, or `D = 25 - 24`."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Final

from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.trees import bare
from wellposed_verifier.algebra.working.polynomials import equal
from wellposed_verifier.algebra.working.reading import read_line
from wellposed_verifier.kernel.limits import UndecidableError
from wellposed_verifier.kernel.tree import Brackets, Node, holds_letter, parts

_LET: Final = re.compile(r"(?:let|put|set|with|where|here)\s+|(?:设|令|其中|因为|∵)\s*", re.I)
_DELTA: Final = re.compile(r"[Δ∆△]|\\Delta(?![a-z])")
_SIGN_OF: Final = re.compile(r"\s*[<>≥]=?\s*0$")
# The letters of the quadratic formula, which need no "let".
_CUSTOMARY: Final = frozenset("abcD")
_MOST_PARTS: Final = 200


def with_plain_delta(text: str) -> str:
    return _DELTA.sub("D", text)


def defined(text: str, known: Mapping[str, Node], curved: bool = True) -> dict[str, Node]:
    """What each new letter stands for. Empty if the line is no definition.

    `curved` says whether the problem is one that the quadratic formula might be used on.

    >>> defined("a = 1, b = 6", {"x": "x"})
    {'a': Brackets(inner=1), 'b': Brackets(inner=6)}
    """
    said = _LET.match(text)
    found: dict[str, Node] = {}
    for clause in re.split(r",|;|\band\b", text[said.end() :] if said else text):
        sides = [side.strip() for side in _SIGN_OF.sub("", clause).split("=")]
        if said and len(sides) == 2 and not _is_new(sides[0], known):
            sides.reverse()
        name, *written = sides
        if not written or not _is_new(name, known):
            return {}
        values: list[Node] = []
        for side in written:
            # In D = b^2 - 4ac = 1, the letters may never have been given values.
            with suppress(UnreadableError):
                values += read_line(f"{side} = 0", {**known, **found}).sides[:1]
        # Definitions that build on each other would otherwise grow exponentially.
        if any(next(islice(parts(value), _MOST_PARTS, None), None) is not None for value in values):
            raise UndecidableError(f"{name} is past the limit of {_MOST_PARTS} symbols")
        if not values or isinstance(bare(values[-1]), str):
            return {}
        if not (said or holds_letter(values[-1]) or (curved and name in _CUSTOMARY)):
            return {}
        if not all(equal(value, values[-1]) for value in values):
            raise UndecidableError(f"it gives {name} values that differ")
        found[name] = Brackets(values[-1])
    return found


def _is_new(name: str, known: Mapping[str, Node]) -> bool:
    # After d, a D is still the discriminant. After x, an X is a slip of the keyboard.
    is_known = name in known or (name.swapcase() in known and name != "D")
    return len(name) == 1 and name.isalpha() and not is_known
