"""Compares what a learner wrote with what a move gives, in any fair spelling."""

import re
from contextlib import suppress
from typing import Final

from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import NoMethodError
from wellposed_verifier.algebra.explaining.spelling import spell, spell_number
from wellposed_verifier.algebra.explaining.terms import descending, expanded
from wellposed_verifier.algebra.working.polynomials import equal, plain
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget, MalformedError, UndecidableError
from wellposed_verifier.kernel.real import compare
from wellposed_verifier.kernel.surd import Surd, rational, surd

_REFUSALS: Final = (NoMethodError, MalformedError, UndecidableError)
_PLAIN_NUMBER: Final = re.compile(r"\(?-?\d+(?:\.\d+)?\)?")
_MIXED: Final = re.compile(r"-?\(?(\d+) \+ (\d+)/(\d+)\)?")
_MARKS: Final = re.compile(r"[\d.]+|-|sqrt")
_ATOMS: Final = re.compile(r"[\d.]+|[A-Za-z]+")


def is_finished(node: tree.Node) -> bool:
    """Whether a number has nothing left to work out.

    >>> from wellposed_verifier.algebra.explaining.spelling import read
    >>> [is_finished(read(text)) for text in ("sqrt(3) + 2", "0.50", "14/4", "sqrt(12)")]
    [True, True, False, False]
    """
    text = spell(node)
    if _PLAIN_NUMBER.fullmatch(text):
        return True
    x = evaluate(node, None, Budget())
    if not isinstance(x, Surd):
        return True
    if mixed := _MIXED.fullmatch(text):
        return int(mixed[2]) < int(mixed[3]) == x.c
    usual = [spell_number(x)]
    if x.a and x.b:
        usual.append(f"{spell_number(rational(x.a, x.c))} {spell_number(surd(0, x.b, x.d, x.c))}")
    return any(sorted(_MARKS.findall(text)) == sorted(_MARKS.findall(each)) for each in usual)


def is_as_short(node: tree.Node, wanted: tree.Node) -> bool:
    """Whether an expression is worked as far as another. A spare 0 or 1 is forgiven."""

    def size(each: tree.Node) -> int:
        return sum(atom not in ("0", "1") for atom in _ATOMS.findall(spell(each)))

    def brackets(each: tree.Node) -> int:
        inside = (part.inner for part in tree.parts(each) if isinstance(part, tree.Brackets))
        return sum(isinstance(part, tree.Sum) for part in inside if each != tree.Brackets(part))

    # 0.75x may be written 3x/4, and x/2 + 1/2 may be written (x + 1)/2.
    fractional = "/" in spell(node) and bool({"/", "."} & {*spell(wanted)})
    return size(node) <= size(wanted) + fractional and brackets(node) <= max(
        brackets(wanted), fractional
    )


def same(first: tree.Node, second: tree.Node) -> bool:
    """Whether two expressions multiply out alike."""
    if first == second:
        return True
    with suppress(*_REFUSALS):
        if not (tree.holds_letter(first) or tree.holds_letter(second)):
            budget = Budget()
            return not compare(
                evaluate(first, None, budget), evaluate(second, None, budget), budget
            )
        # This knows that a square undoes a root, and `equal` that two roots can be spelled apart.
        if descending(expanded(first)) == descending(expanded(second)):
            return True
        if plain(first, second) and "/" not in spell(first) + spell(second):
            return False
    with suppress(*_REFUSALS):
        return equal(first, second)
    return False


def same_sides(first: Clause, second: Clause) -> bool:
    """Whether two relations agree side for side, either way round."""
    return (first.signs == second.signs and all(map(same, first.sides, second.sides))) or (
        first.signs == second.turned[::-1] and all(map(same, first.sides, second.sides[::-1]))
    )


def is_one_move_from(after: Clause, before: Clause) -> bool:
    """Whether sides were tidied, or scaled, or terms were moved across."""
    if same_sides(after, before):
        return True
    if not len(after.sides) == len(before.sides) == 2:
        return False
    with suppress(*_REFUSALS):
        ours, theirs = after.difference, before.difference
        if not ours or not theirs:
            return False
        ratio = ours[0].number / theirs[0].number
        if [term.scaled(ratio) for term in theirs] != ours:
            return False
        scaled = [descending(term.scaled(ratio) for term in side) for side in before.terms]
        return ratio in (rational(1, 1), rational(-1, 1)) or scaled == [
            descending(side) for side in after.terms
        ]
    return False
