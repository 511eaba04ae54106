"""Says a solution set as a teacher writes it: "x = 2 or x = 3", "-1 < x <= 4", "x = 6, y = 4"."""

import re

from wellposed.solutions.steps import Piece
from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed.v1.item_pb2 import Item
from wellposed_assembler.formats.wording import Furniture

# The comma of root(3, 2) parts no entries.
_BETWEEN_ENTRIES = re.compile(r"(?<!root\(\d)(?<!root\(\d\d), *")
_JOINER = re.compile("( or | and |; )")


def solution_set(item: Item, words: Furniture) -> list[Piece]:
    """The item's answers, which must be in the verifier's spelling."""
    if not item.answers:
        return [Piece(words.no_solution)]
    if item.answers == ["(-inf, inf)"]:
        return [Piece(words.every_number)]
    text = " or ".join(_relation(answer, list(item.unknowns)) for answer in item.answers)
    return line(text, WorkedStep.CONCLUSION_UNSPECIFIED, words)


def line(text: str, conclusion: int, words: Furniture) -> list[Piece]:
    """A line that states its solutions, with its words in the reader's language."""
    if conclusion == WorkedStep.CONCLUSION_NO_SOLUTION:
        return [Piece(words.no_solution)]
    if conclusion == WorkedStep.CONCLUSION_EVERY_NUMBER:
        return [Piece(words.every_number)]
    prose = {
        " or ": f"\u2002{words.either}\u2002",
        " and ": f"\u2002{words.both}\u2002",
        "; ": words.comma.replace(" ", "\u2002"),
    }
    return [Piece(prose[p]) if p in prose else Piece(p, True) for p in _JOINER.split(text)]


def _relation(answer: str, unknowns: list[str]) -> str:
    """
    >>> _relation("root(3, 2)", ["x"]), _relation("(6, -4)", ["x", "y"])
    ('x = root(3, 2)', 'x = 6; y = -4')
    >>> [_relation(answer, ["x"]) for answer in ("(-1, 4]", "[2, inf)", "(-inf, root(3, 2))")]
    ['-1 < x <= 4', 'x >= 2', 'x < root(3, 2)']
    """
    if not _BETWEEN_ENTRIES.search(answer):
        return f"{unknowns[0]} = {answer}"
    entries = _BETWEEN_ENTRIES.split(answer[1:-1])
    if len(unknowns) > 1:
        return "; ".join(f"{name} = {value}" for name, value in zip(unknowns, entries, strict=True))
    low, high = entries
    low_closed, high_closed = "=" * (answer[0] == "["), "=" * (answer[-1] == "]")
    if high == "inf":
        return f"{unknowns[0]} >{low_closed} {low}"
    below = f"{unknowns[0]} <{high_closed} {high}"
    return below if low == "-inf" else f"{low} <{low_closed} {below}"
