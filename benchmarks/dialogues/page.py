"""A learner's own sheet of paper. It holds the problem and what they wrote, and nothing else."""

import re
from dataclasses import dataclass, replace

from benchmarks.dialogues.notation import sides, value, worked


@dataclass(frozen=True)
class Page:
    statement: str
    relations: tuple[str, ...]
    """The equations or cases, each in its latest form."""
    joiner: str = "; "
    focus: int = 0
    """The one that is being worked on."""
    results: tuple[str, ...] = ()
    """What the pieces of this move have come to."""
    new_sides: tuple[tuple[int, str], ...] = ()
    operation: str = ""
    """What is being done to both sides, such as "/(3)"."""

    @classmethod
    def of(cls, statement: str) -> "Page":
        return cls(statement, tuple(statement.split("; ")))

    @property
    def line(self) -> str:
        return self.joiner.join(self.relations)

    def with_line(self, *relations: str) -> "Page":
        """These take the place of the relation in hand."""
        before, behind = self.relations[: self.focus], self.relations[self.focus + 1 :]
        joiner = " or " if len(relations) > 1 else self.joiner
        focus = self.focus + len(relations) - 1
        return Page(self.statement, (*before, *relations, *behind), joiner, focus)

    def without_case(self) -> "Page":
        rest = self.relations[: self.focus] + self.relations[self.focus + 1 :]
        return Page(self.statement, rest or self.relations, self.joiner)

    def with_result(self, result: str) -> "Page":
        return replace(self, results=(*self.results, result))


def is_solved(relation: str) -> bool:
    """Whether a letter stands alone, beside numbers with nothing left to work out."""
    others = [side for side in sides(relation) if not re.fullmatch("[a-z]", side)]
    return len(others) < len(sides(relation)) and all(
        value(side).is_number and side in (worked(side), worked(side, True)) for side in others
    )
