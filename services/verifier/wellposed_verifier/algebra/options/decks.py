"""Makes an item's deck: ways to fill a question, over which no way to guess does well.

No single question is fair to every tell, since some option must be the smallest. A deck can be: the
key is the smallest on one card in four. A question is a card drawn at random, so it is as fair as
the deck, whatever schema the item came from and whatever else is in the quiz.

Cards are chosen one at a time. Each is the slate that has the most slips, less what it would pay to
the ways to guess that are ahead on the other cards.
"""

from random import Random
from typing import Final

import numpy as np

from wellposed_verifier.algebra.options.dice import random_table
from wellposed_verifier.algebra.options.looks import Table
from wellposed_verifier.algebra.options.pools import Pool
from wellposed_verifier.algebra.options.tells import gains

_CARDS: Final = 24
_SLATES: Final = 200
_ROUNDS: Final = 3
# A distractor's merit, by the number of slips that lead to it. More buys slips with fairness.
_WORTH: Final = (0, 4000, 3000)
_INDEXES: Final = 256  # No pool is as large.


def deck(pool: Pool, count: int, dice: Random) -> Table:
    """Rows of `count` indexes into the pool, each starting with 0. The pool must have so many."""
    if count == 1:
        return np.zeros((1, 1), np.int64)
    worth = np.array([_WORTH[option.slips] for option in pool.options])
    marks = pool.looks.marks.seen
    # The slates to try lean to slips, and to options that look like the key.
    odds = (1 + 4096 // (2 + (marks[1:] != marks[0]).sum(axis=1)) ** 2) * (1 + 2 * (worth[1:] > 0))
    cards = _improved(pool, worth, np.zeros((0, count), np.int64), _sampled(odds, count, dice))
    for _ in range(_ROUNDS - 1):
        cards = _improved(pool, worth, cards, _varied(cards, odds, dice))
    return cards


def _sampled(odds: Table, count: int, dice: Random) -> Table:
    # The low bits hold an option's index, so that there are no ties for a sort to settle.
    draws = random_table((_SLATES, len(odds)), dice) * 4096 // odds * _INDEXES
    chosen = np.sort(draws + np.arange(1, len(odds) + 1), axis=1)[:, : count - 1] % _INDEXES
    return np.concatenate([np.zeros((_SLATES, 1), np.int64), chosen], axis=1)


def _varied(cards: Table, odds: Table, dice: Random) -> Table:
    """Copies of the cards, each with one distractor replaced."""
    slates = cards[np.arange(_SLATES) % len(cards)]
    places, draws = random_table((2, _SLATES), dice)
    tickets = np.repeat(np.arange(1, len(odds) + 1), odds // 32 + 2)
    options = tickets[draws % len(tickets)]
    is_new = (slates != options[:, None]).all(axis=1)
    slates[np.arange(_SLATES), 1 + places % (cards.shape[1] - 1)] = options
    return np.asarray(slates[is_new])


def _improved(pool: Pool, worth: Table, cards: Table, others: Table) -> Table:
    """Fill the deck, and then give each card in turn the chance to be replaced by a better."""
    slates = np.concatenate([cards, others])
    ways = gains(pool.looks, slates)
    pay = ways.seen * ways.weights
    slips = worth[slates].sum(axis=1)
    # Of two slates that pay the leaders alike, the one that makes no new leader is better.
    risk = np.einsum("sw,sw->s", pay, ways.seen)
    held = list(range(len(cards)))
    earned = ways.seen[held].sum(axis=0, dtype=np.int32)
    for _ in range(2 * _CARDS - len(held)):
        if len(held) == _CARDS:
            earned -= ways.seen[held.pop(0)]
        paid = np.einsum("sw,w->s", pay, np.maximum(earned, 0)).astype(np.int64)
        held.append(int((slips * (len(held) + 1) - 4 * paid - risk).argmax()))
        earned += ways.seen[held[-1]]
    return np.asarray(slates[held])
