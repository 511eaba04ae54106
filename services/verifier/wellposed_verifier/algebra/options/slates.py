"""An item's possible options, and the ways to put some of them on one question."""

from dataclasses import dataclass
from hashlib import shake_256
from math import prod
from random import Random
from typing import Final

import numpy as np

from wellposed_verifier.algebra.options import tells
from wellposed_verifier.algebra.options.near_misses import near_misses, stand_in
from wellposed_verifier.algebra.options.problems import Problem
from wellposed_verifier.algebra.options.solution_sets import EVERY_NUMBER, Option
from wellposed_verifier.algebra.options.tells import Table, number_kind

COUNTS: Final = range(2, 7)
_SLATES_FOR_EACH: Final = 50
_MOST_SLATES: Final = 150
# A distractor's merit, by the number of slips that lead to it.
_WORTH: Final = (0, 140, 110)


@dataclass(frozen=True, slots=True)
class Pool:
    options: list[Option]
    looks: tells.Looks


@dataclass(frozen=True, slots=True)
class Slates:
    """Rows of indexes into a pool, with the key first, and each row's worth and tells."""

    rows: Table
    worth: Table
    marks: Table


def pool(problem: Problem, dice: Random) -> Pool:
    """The key, and then the wrong sets to choose from, all different."""
    key = problem.key
    known: dict[tuple[str, ...], Option] = {}
    for option in (key, *problem.slips, *problem.extraneous, *_in_words(problem)):
        known.setdefault(option.texts, option)
    taken = list(known.values())
    look = _look(problem, key)
    origins = [option for option in taken if option.numbers and _look(problem, option) == look]
    if not key.numbers:
        origins = [o for o in taken if o.numbers and not number_kind(problem.line(o))]
        inequality = "<" in problem.statement or ">" in problem.statement
        origins.append(stand_in(len(problem.letters), inequality, dice))
    options = taken + near_misses(origins, taken, dice)
    lines = [problem.line(option) for option in options]
    return Pool(options, tells.looks(problem.statement, options, lines))


def slates(choices: Pool, count: int, dice: Random) -> Slates:
    """A random sample of the ways to fill a question, leaning to slips and to the key's look."""
    worth = np.array([_WORTH[option.slips] for option in choices.options])
    size = min(_SLATES_FOR_EACH * (count - 1), _MOST_SLATES)
    leaning = np.arange(size)[:, None] % 4 * 2
    odds = (1 + 5 * choices.looks.has_keys_kind[1:]) * (1 + leaning * (worth[1:] > 0))
    # The low bits hold an option's index, so that there are no ties for a sort to settle.
    draws = random_table(odds.shape, dice) * 64 // odds * 256 + np.arange(1, len(worth))
    chosen = np.sort(draws, axis=1)[:, : count - 1] % 256
    rows = np.concatenate([np.zeros((size, 1), np.int64), chosen], axis=1)
    return Slates(rows, worth[rows].sum(axis=1), tells.marks(choices.looks, rows))


def random_table(shape: tuple[int, ...], dice: Random) -> Table:
    """Numbers below 65,536. The streams of numpy's own generators may change with its version."""
    noise = shake_256(str(dice.random()).encode()).digest(2 * prod(shape))
    return np.frombuffer(noise, "<u2").astype(np.int64).reshape(shape)


def dice_for(statement: str, seed: int, purpose: str) -> Random:
    return Random(int.from_bytes(shake_256(f"{seed} {purpose} {statement}".encode()).digest(16)))


def _look(problem: Problem, option: Option) -> tuple[int, int]:
    return number_kind(problem.line(option)), len(option.numbers)


def _in_words(problem: Problem) -> list[Option]:
    """Words must often be wrong, on the kinds of statement where they are often right."""
    if problem.group == "linear, both sides":
        return [Option((EVERY_NUMBER,)), Option(())]
    if problem.group in ("rational", "compound") or not problem.key.numbers:
        return [Option(())]
    return []
