"""Draws a question from an item's deck, and decides whether it has options in words."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Final

from wellposed.v1.item_pb2 import (
    VERDICT_IDENTITY,
    VERDICT_NO_REAL_ROOTS,
    VERDICT_NO_SOLUTION,
)
from wellposed_verifier.algebra.options.decks import deck
from wellposed_verifier.algebra.options.dice import any_of, dice_for, shuffled
from wellposed_verifier.algebra.options.looks import Table
from wellposed_verifier.algebra.options.pools import pool
from wellposed_verifier.algebra.options.problems import NoOptionsError, Problem
from wellposed_verifier.algebra.options.solution_sets import EVERY_NUMBER, Option
from wellposed_verifier.kernel.answers import same_set

COUNTS: Final = range(2, 7)


@dataclass(frozen=True, slots=True)
class Question:
    options: list[Option]
    key: int
    claim: Option
    claim_is_true: bool


class Dealer:
    """Makes one problem's questions. Its decks do not depend on the seed, so it keeps them."""

    def __init__(self, problem: Problem) -> None:
        self.problem: Final = problem
        self._pool = pool(problem, dice_for("pool", problem.statement))
        self._decks: dict[int, Table] = {}

    def question(self, seed: int, count: int, allow: Collection[int]) -> Question:
        """Options in the order to show, and a claim. `allow` holds the item's waived verdicts."""
        key, words = self.problem.key, _possible_words(self.problem, allow)
        dice = dice_for("choice", seed, self.problem.statement)
        shown = shuffled(self._options(count, words, dice), dice)
        # If neither of two options stands out, one of them alone does not show whether it is true.
        dice = dice_for("claim", seed, self.problem.statement)
        is_true = dice.random() < 0.5
        claim = key if is_true else next(x for x in self._options(2, words, dice) if x != key)
        return Question(shown, shown.index(key), claim, is_true)

    def _options(self, count: int, words: list[Option], dice: Random) -> list[Option]:
        """The key is among them, and the kernel confirms that no two are one set."""
        words = _offered(words, self.problem.key, count, dice)
        if not (numbers := count - len(words)):
            return words
        if numbers <= len(self._pool.options):
            for card in shuffled([*self._deck(numbers)], dice):
                slate = [*(self._pool.options[place] for place in card), *words]
                pairs = combinations(slate, 2)
                if not any(same_set([*a.answers], [*b.answers]) for a, b in pairs):
                    return slate
        raise NoOptionsError(f"there are not {count} different options")

    def _deck(self, count: int) -> Table:
        if count not in self._decks:
            dice = dice_for("deck", count, self.problem.statement)
            self._decks[count] = deck(self._pool, count, dice)
        return self._decks[count]


def _possible_words(problem: Problem, allow: Collection[int]) -> list[Option]:
    """Which of "no solution" and "every number" can be right in this item's schema.

    A learner soon knows if one never is, and then it would be no distractor.
    """
    allowed = {
        (): VERDICT_NO_SOLUTION in allow or VERDICT_NO_REAL_ROOTS in allow,
        (EVERY_NUMBER,): VERDICT_IDENTITY in allow and len(problem.letters) == 1,
    }
    return [
        next((x for x in (problem.key, *problem.slips) if x.answers == answers), Option(answers))
        for answers, is_allowed in allowed.items()
        if is_allowed or answers == problem.key.answers
    ]


def _offered(words: list[Option], key: Option, count: int, dice: Random) -> list[Option]:
    """Words must be shown as a wrong option `count - 1` times for each time that they are right.

    One item does not tell how often that is. It is taken to be one item in five, or one in three
    where a schema has both kinds of words, as it then is about telling the three cases apart.
    """
    if len(words) < 2:
        return words if key in words or dice.random() < (count - 1) / 4 else []
    if count > 2:
        return words
    return any_of([[key], words] if key in words else [words[:1], words[1:]], dice)
