"""What goes into the selection of a class set, and what comes out."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from wellposed_assembler.selection.values import Gap, Group, Taken

ClassLookup = Callable[[Group, Sequence[int]], Sequence[Taken | frozenset[int]]]
"""Says for each position why that item is out for the whole class, or else who has met it."""

Cell = tuple[int, ...]
"""The indexes of the groups of one level and one source."""

Card = tuple[int, int]
"""An item: its group's index, and its position in that group."""


@dataclass(frozen=True)
class Sharing:
    """The fields are those of `Sharing` in class_set.proto."""

    items: int
    distinct_items: int
    shared_items: int
    most_sheets_per_item: int
    most_in_common: int


def sharing_of(sheets: Iterable[Iterable[Hashable]]) -> Sharing:
    """How far these sheets have items in common.

    >>> sharing_of(["abc", "abd", "aef"])
    Sharing(items=9, distinct_items=6, shared_items=2, most_sheets_per_item=3, most_in_common=2)
    """
    hands = [set(sheet) for sheet in sheets]
    loads = Counter(item for hand in hands for item in hand)
    return Sharing(
        items=loads.total(),
        distinct_items=len(loads),
        shared_items=sum(load > 1 for load in loads.values()),
        most_sheets_per_item=max(loads.values()),
        most_in_common=max((len(one & other) for one, other in combinations(hands, 2)), default=0),
    )


class NoSheetFor(Exception):
    """The class has items enough, but these pupils have met too many. The gaps are the first's."""

    def __init__(self, pupils: Sequence[int], gaps: Sequence[Gap]) -> None:
        self.pupils = tuple(pupils)
        self.gaps = tuple(gaps)
        super().__init__(self.pupils, self.gaps)


class NoCommonOutline(Exception):
    """Each pupil could have a sheet, but these cannot all have the same levels and schemas."""

    def __init__(self, pupils: Iterable[int]) -> None:
        self.pupils = tuple(sorted(pupils))
        super().__init__(self.pupils)
