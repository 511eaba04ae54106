"""One group's items in a shuffled order, of which only the top is ever worked out.

Each deck has random numbers of its own. So its order is fixed by the seed, however far ahead
anyone looks and in whatever chunks.
"""

from collections import Counter, deque

from wellposed_assembler.selection.splitmix import SplitMix64
from wellposed_assembler.selection.values import Group, Lookup, Taken

# A query costs far more than a position in it, so never ask about just one or two.
MIN_CHUNK = 8
# Well within what a database takes as the parameters of one statement.
MAX_CHUNK = 500


class Deck:
    """Deals a group's positions, and keeps count of what the lookup has said of them."""

    def __init__(self, group: Group, seed: int, lookup: Lookup) -> None:
        self.group = group
        self.taken: Counter[Taken] = Counter()
        # Bounds on how many of the group's items are not out, the dealt ones included.
        self.confirmed = 0
        self.possible = group.size
        self._random = SplitMix64(seed)
        self._lookup = lookup
        self._seen = 0
        self._moved: dict[int, int] = {}
        self._ahead: deque[int | None] = deque()

    def deal(self) -> int | None:
        """The next position, or None if that item is out."""
        if not self._ahead:
            self._look(min(max(self._seen, MIN_CHUNK), MAX_CHUNK))
        return self._ahead.popleft()

    def confirm(self, count: int) -> bool:
        """Looks one step ahead if need be, and says whether `count` items are now known to be in.

        The steps double. Stopping after one lets the caller turn to another group, and not read
        all of a large one that a ledger has emptied.
        """
        if self.confirmed < count:
            self._look(max(self._seen, 2 * (count - self.confirmed), MIN_CHUNK))
        return self.confirmed >= count

    @property
    def unread(self) -> int:
        return self.group.size - self._seen

    def count_all(self) -> None:
        """Looks at every item, which makes the counts exact."""
        self._look(self.group.size)

    def _look(self, count: int) -> None:
        end = min(self._seen + count, self.group.size)
        while self._seen < end:
            positions = [self._shuffle_one() for _ in range(min(end - self._seen, MAX_CHUNK))]
            for position, why in zip(positions, self._lookup(self.group, positions), strict=True):
                if why is None:
                    self.confirmed += 1
                    self._ahead.append(position)
                else:
                    self.possible -= 1
                    self.taken[why] += 1
                    self._ahead.append(None)

    def _shuffle_one(self) -> int:
        """One step of Fisher and Yates's shuffle, on a list that stores only what has moved."""
        top = self._seen
        self._seen += 1
        place = top + self._random.below(self.group.size - top)
        position = self._moved.get(place, place)
        self._moved[place] = self._moved.get(top, top)
        self._moved.pop(top, None)
        return position
