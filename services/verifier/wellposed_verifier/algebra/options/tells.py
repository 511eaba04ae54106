"""The ways to guess a question's key, and what each would earn.

A tell marks some of a question's options: the largest, say. A guesser picks among those marked, or
avoids them. All of this is in whole numbers, so that every machine makes the same choice.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np

from wellposed_verifier.algebra.options.looks import Looks, Sights, Table

# The score of a guess that cannot fail. Any number of options up to six divides it.
_CERTAIN: Final = 60


def gains(looks: Looks, slates: Table) -> Sights:
    """For each slate and each way to guess, the score above chance.

    A slate is a row of indexes of options, with the key first.
    """
    # Options come first, as NumPy reduces a short last axis slowly.
    tables, weights = zip(*_tells(looks, slates.T), strict=True)
    marked = np.concatenate(tables, axis=2)
    count = len(marked)
    total, hit = marked.sum(axis=0, dtype=np.int8), marked[0]
    # A guesser who is left with no option guesses among them all.
    share = np.array([_CERTAIN // (n or count) for n in range(count + 1)], np.int32)
    picking = share.take(total) * (hit | (total == 0))
    avoiding = share.take(count - total) * (~hit | (total == count))
    return Sights(
        np.concatenate([picking, avoiding], axis=1) - _CERTAIN // count,
        np.concatenate(weights * 2, dtype=np.int32),
    )


def _tells(looks: Looks, shown: Table) -> Iterator[tuple[Table, Table]]:
    """Marks by option, slate and tell, with the tells' weights."""
    yield looks.marks.seen[shown], looks.marks.weights
    yield from _extremes(looks.amounts.seen[shown], looks.amounts.weights)

    shared = looks.likeness.seen[shown[:, None], shown[None]].sum(axis=1, dtype=np.int32)
    yield from _extremes(shared, looks.likeness.weights)
    yield shared > 0, looks.likeness.weights // 2

    places, weights = looks.places.seen[shown], looks.places.weights
    gaps = places[:, None] - places[None]
    below, above = (gaps > 0).sum(axis=1, dtype=np.int8), (gaps < 0).sum(axis=1, dtype=np.int8)
    for ranked in (below == 0, below == 1, above == 0, above == 1, (below > 0) & (above > 0)):
        yield ranked, weights
    apart = np.abs(gaps)
    apart[np.diag_indices(len(shown))] = np.iinfo(np.int32).max
    ordered = np.sort(places, axis=0)
    middle = ordered[len(shown) // 2] + ordered[(len(shown) - 1) // 2]
    for distance in (gaps.sum(axis=1, dtype=np.int32), 2 * places - middle, apart.min(axis=1)):
        yield from _extremes(np.abs(distance), weights)


def _extremes(amounts: Table, weights: Table) -> Iterator[tuple[Table, Table]]:
    yield amounts == amounts.max(axis=0), weights
    yield amounts == amounts.min(axis=0), weights
