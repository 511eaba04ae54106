"""How hard the next problem should be, and which of a handful of items fits best."""

import re
from collections.abc import Sequence
from typing import Final

from wellposed.v1.item_pb2 import Item
from wellposed_tutor.path.practice.past import Past
from wellposed_tutor.path.practice.way_out import Course

EASIEST: Final = 1
HARDEST: Final = 4
"""Many atoms have no fifth level, and the rest have few items on it."""


def shape(statement: str) -> str:
    """
    >>> shape("1.5x + 12 = -3"), shape("7 = 2x - 1")
    ('#x + # = -#', '# = #x - #')
    """
    return re.sub(r"[\d.]+", "#", statement)


def levels(course: Course, history: Sequence[Past]) -> tuple[int, ...]:
    """Those to draw from, the best first.

    Up after two right on one level, and down after any miss: that settles where about seven
    answers in ten are right.
    """
    own = [each for each in history if each.atom == course.atom.id][-2:]
    if course.eased:
        # The easiest level of an atom may have only the shape that has just failed.
        return (EASIEST, EASIEST + 1)
    if not own:
        return (EASIEST,)
    level = own[-1].level
    if not own[-1].right:
        level -= 1
    elif [(each.right, each.level) for each in own] == [(True, level)] * 2:
        level += 1
    return (max(EASIEST, min(level, HARDEST)),)


def best(items: Sequence[Item], course: Course, history: Sequence[Past]) -> Item:
    """The items may be of any level, if those that were asked for have run out."""
    wanted = levels(course, history)[0]
    shapes = [each.shape for each in history] if course.eased else []
    last_met = {each: place for place, each in enumerate(shapes)}

    def misfit(item: Item) -> tuple[bool, int, int]:
        own = shape(item.statement)
        return own in shapes[-1:], abs(item.level - wanted), last_met.get(own, -1)

    return min(items, key=misfit)
