"""The sets of numbers from which an item's options are taken."""

from dataclasses import dataclass
from random import Random

from wellposed_verifier.algebra.options.dice import any_of
from wellposed_verifier.algebra.options.looks import Looks, figures, looks, number_kind
from wellposed_verifier.algebra.options.near_misses import near_misses, stand_in
from wellposed_verifier.algebra.options.problems import Problem
from wellposed_verifier.algebra.options.solution_sets import Option, roughly


@dataclass(frozen=True, slots=True)
class Pool:
    """Sets that all have numbers. The first is the key, or a decoy if the key is in words."""

    options: list[Option]
    looks: Looks


def pool(problem: Problem, dice: Random) -> Pool:
    wrong = [option for option in (*problem.slips, *problem.extraneous) if option.numbers]
    first = problem.key if problem.key.numbers else _decoy(problem, wrong, dice)
    known: dict[tuple[str, ...], Option] = {}
    for option in (first, *wrong):
        known.setdefault(option.texts, option)
    taken = list(known.values())
    form, size = _form(problem, first), _size(first)
    origins = [x for x in taken if _form(problem, x) == form and _size(x) <= 2 * size + 4]
    options = taken + near_misses(origins, taken, figures(problem.statement), dice)
    return Pool(options, looks(problem.statement, options, [*map(problem.line, options)]))


def _decoy(problem: Problem, wrong: list[Option], dice: Random) -> Option:
    """A wrong set that could pass for a key, so that the numbers look as they do around one."""
    if plain := [option for option in wrong if not number_kind(problem.line(option))]:
        return any_of(plain, dice)
    inequality = "<" in problem.statement or ">" in problem.statement
    return stand_in(len(problem.letters), inequality, dice)


def _form(problem: Problem, option: Option) -> tuple[int, int]:
    return number_kind(problem.line(option)), len(option.numbers)


def _size(option: Option) -> float:
    return max(abs(roughly(x)) for x in option.numbers)
