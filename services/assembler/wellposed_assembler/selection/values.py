"""What goes into a selection, and what comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Source:
    """One of the request's pools."""

    schema_name: str
    family: str


@dataclass(frozen=True)
class Group:
    """The items of one pool that no rule can tell apart. Their positions are 0 to `size` - 1.

    `source` indexes the request's pools, and `number` is the group's id in its pool.
    """

    source: int
    number: int
    level: int
    tags: tuple[str, ...]
    robust: bool
    size: int


@dataclass(frozen=True)
class Cap:
    """The most items with this tag in a paper. A tag may have one hard cap and one soft cap."""

    tag: str
    limit: int
    soft: bool


@dataclass(frozen=True)
class Slot:
    """What a parallel form must match of one item of the original."""

    family: str
    level: int
    tags: tuple[str, ...]


class Taken(Enum):
    """Why an item is out."""

    LEDGER = auto()
    REPEAT = auto()


Lookup = Callable[[Group, Sequence[int]], Sequence[Taken | None]]
"""Says for each position why that item is out, or None. No position is asked about twice."""


@dataclass(frozen=True)
class Selection:
    """The chosen (group, position) pairs, and by how much each exceeded soft cap is exceeded."""

    picks: tuple[tuple[Group, int], ...]
    excess: Mapping[str, int]


@dataclass(frozen=True)
class Gap:
    """One demand that cannot be met. The fields are those of `Gap` in paper.proto."""

    level: int
    schema_name: str
    slots: tuple[int, ...]
    needed: int
    in_pools: int
    taken_by_ledger: int
    taken_as_repeats: int
    taken_by_caps: int
    caps: tuple[str, ...]
    message: str
    partly_counted: bool = False


class NoSuchPaper(Exception):
    """No paper meets the request."""

    def __init__(self, gaps: Sequence[Gap]) -> None:
        self.gaps = tuple(gaps)
        super().__init__(self.gaps)

    def __str__(self) -> str:
        return "\n".join(gap.message for gap in self.gaps)


class SelectionTimeout(Exception):
    """The solver ran out of time. That is never taken for a no."""
