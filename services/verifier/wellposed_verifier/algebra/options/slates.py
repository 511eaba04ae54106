"""An item's possible options, and the ways to put some of them on one question."""

from dataclasses import dataclass
from hashlib import shake_256
from math import prod
from random import Random
from typing import Final

import numpy as np

from wellposed_verifier.algebra.explaining.spelling import spell_set
from wellposed_verifier.algebra.options import tells
from wellposed_verifier.algebra.options.near_misses import near_misses, stand_in
from wellposed_verifier.algebra.options.slips import slips
from wellposed_verifier.algebra.options.solution_sets import EVERY_NUMBER, Option
from wellposed_verifier.algebra.options.tells import Table, number_kind
from wellposed_verifier.kernel.analysis import Analysis, analyse
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.surd import Surd
from wellposed_verifier.kernel.tree import Power, Statement, holds_letter, parts

COUNTS: Final = range(2, 7)
_SLATES_FOR_EACH: Final = 50
# What a distractor is worth to a teacher, by the number of slips that lead to it.
_WORTH: Final = (0, 100, 80)


class NoOptionsError(Exception):
    """The row cannot have options. The message tells its author why."""


@dataclass(frozen=True, slots=True)
class Problem:
    """What follows from the statement alone."""

    statement: str
    letters: list[str]
    group: str
    """Statements of one group have answers that look alike, and share their weights."""
    key: Option
    slips: list[Option]
    extraneous: list[Option]
    """What is left if the candidates are not checked. No faulty rule is named for that."""

    def line(self, option: Option) -> str:
        return spell_set(option.answers, self.letters, "." in self.statement)


@dataclass(frozen=True, slots=True)
class Pool:
    options: list[Option]
    looks: tells.Looks


@dataclass(frozen=True, slots=True)
class Slates:
    """Rows of indexes into a pool, with the key first, and what speaks for and against each."""

    rows: Table
    worth: Table
    scores: Table


def study(statement: str) -> Problem:
    """Solve a statement, rightly and wrongly. Raises `NoOptionsError` or the kernel's errors."""
    parsed = parse_statement(statement)
    if not parsed.letters:
        raise NoOptionsError("the statement has no unknown")
    analysis = analyse(parsed)
    if (solution := analysis.solution) is None:
        raise NoOptionsError(analysis.obstacle)
    if solution.dependent:
        raise NoOptionsError("the system has infinitely many solutions")
    key = Option(tuple(solution.answers))
    wrong = slips(statement, key)
    return Problem(
        statement,
        parsed.letters,
        _group(parsed, analysis),
        key,
        wrong,
        _unchecked(key, solution.discarded),
    )


def pool(problem: Problem, dice: Random) -> Pool:
    """The key, and then the wrong sets to choose from, all different."""
    key = problem.key
    # Words must be wrong often enough, on the kinds of statement where they can be right.
    words = [Option((EVERY_NUMBER,))] if problem.group == "linear, both sides" else []
    words += (
        [Option(())]
        if words or problem.group in ("rational", "compound") or not key.numbers
        else []
    )
    known: dict[tuple[str, ...], Option] = {}
    for option in (key, *problem.slips, *problem.extraneous, *words):
        known.setdefault(option.texts, option)
    taken = list(known.values())
    look = _look(problem, key)
    origins = [option for option in taken if option.numbers and _look(problem, option) == look]
    if not key.numbers:
        origins = [o for o in taken if o.numbers and not number_kind(problem.line(o))]
        origins.append(
            stand_in(
                len(problem.letters), "<" in problem.statement or ">" in problem.statement, dice
            )
        )
    options = taken + near_misses(origins, taken, dice)
    lines = [problem.line(option) for option in options]
    return Pool(options, tells.looks(problem.statement, options, lines))


def slates(choices: Pool, count: int, dice: Random) -> Slates:
    """A random sample of the ways to fill a question, leaning to slips and to the key's look."""
    worth = np.array([_WORTH[option.slips] for option in choices.options])
    size = _SLATES_FOR_EACH * (count - 1)
    leaning = np.arange(size)[:, None] % 4 * 2
    odds = (1 + 5 * choices.looks.has_keys_kind[1:]) * (1 + leaning * (worth[1:] > 0))
    # The low bits hold an option's index, so that there are no ties for a sort to settle.
    draws = random_table(odds.shape, dice) * 64 // odds * 256 + np.arange(1, len(worth))
    chosen = np.sort(draws, axis=1)[:, : count - 1] % 256
    rows = np.concatenate([np.zeros((size, 1), np.int64), chosen], axis=1)
    return Slates(rows, worth[rows].sum(axis=1), tells.scores(choices.looks, rows))


def random_table(shape: tuple[int, ...], dice: Random) -> Table:
    """Numbers below 65,536. The streams of numpy's own generators may change with its version."""
    noise = shake_256(str(dice.random()).encode()).digest(2 * prod(shape))
    return np.frombuffer(noise, "<u2").astype(np.int64).reshape(shape)


def dice_for(statement: str, seed: int, purpose: str) -> Random:
    return Random(int.from_bytes(shake_256(f"{seed} {purpose} {statement}".encode()).digest(16)))


def _look(problem: Problem, option: Option) -> tuple[int, int]:
    return number_kind(problem.line(option)), len(option.numbers)


def _unchecked(key: Option, discarded: list[Number]) -> list[Option]:
    numbers = [*key.answers, *discarded]
    surds = sorted(x for x in numbers if isinstance(x, Surd))
    if not discarded or len(surds) < len(numbers):
        return []
    return [Option(tuple(surds)), Option(tuple(x for x in surds if x in discarded))]


def _group(statement: Statement, analysis: Analysis) -> str:
    first = statement.relations[0]
    if analysis.kind == "polynomial" and analysis.degree == 1:
        return "linear, both sides" if all(map(holds_letter, first.sides)) else "linear"
    if analysis.kind == "polynomial" and analysis.degree == 2:
        return "quadratic"
    if analysis.kind in ("inequality", None):
        if len(statement.relations) > 1 or len(first.sides) > 2:
            return "compound"
        bent = statement.places or any(isinstance(part, Power) for part in parts(*first.sides))
        return "non-linear inequality" if bent else "linear inequality"
    return analysis.kind
