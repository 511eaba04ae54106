"""Cuts up factoring, completing the square and the formula."""

from collections.abc import Callable, Mapping
from typing import Final

from wellposed_verifier.algebra.coaching.tasks import Cut, Form, Task, piece, single
from wellposed_verifier.algebra.explaining import factoring, quadratics
from wellposed_verifier.algebra.explaining.clause import Clause, read_clause
from wellposed_verifier.algebra.explaining.moves import NEVER, Kind, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell, spell_number
from wellposed_verifier.algebra.explaining.terms import (
    Term,
    descending,
    polynomial,
    summands,
    value,
    written,
)
from wellposed_verifier.kernel import polynomial as polynomials
from wellposed_verifier.kernel.real import ONE
from wellposed_verifier.kernel.surd import Surd, rational

_TWO, _FOUR = rational(2, 1), rational(4, 1)
_PRODUCT: Final = Task("write-product")


def _pair(terms: list[Term]) -> tuple[Surd, Surd] | None:
    """The numbers whose product is ac and whose sum is b, for a quadratic in x or in x^2."""
    content, p = polynomial(terms)
    if len(p) == 5 and not p[1] and not p[3]:
        p = p[::2]
    if len(p) != 3 or not p[0] or content != ONE or len(factors := factoring.split(p)) != 2:
        return None
    (a, b), (c, d) = factors
    return rational(a * d, 1), rational(b * c, 1)


def _is_multiplied_out(clause: Clause) -> bool:
    return all(len(f) == 1 for term in written(clause.sides[0]) for f in term.factors)


def middle_term_first(clause: Clause, rewrite: Rewrite) -> Rewrite:
    """No pair of numbers goes straight into the brackets of 2x^2 + 11x + 5, so split its 11x."""
    if rewrite.kind != Kind.FACTOR or clause.sides[1] != 0 or not _is_multiplied_out(clause):
        return rewrite
    terms = descending(clause.terms[0])
    if terms[0].number == ONE or not (pair := _pair(terms)):
        return rewrite
    base = terms[0].factors[: len(terms[0].factors) // 2]
    left = [terms[0], *(Term(number, base) for number in pair), terms[-1]]
    return Rewrite(Kind.FACTOR, clause.with_sides([left, []]))


def _factor(clause: Clause, rewrite: Rewrite) -> Cut:
    if clause.sides[1] != 0:
        return _square(clause)
    if not _is_multiplied_out(clause):
        return _shared_bracket(clause, rewrite)
    terms = descending(clause.terms[0])
    if terms[-1].factors:
        lowest = Term(polynomial(terms)[0], terms[-1].factors)
        shared = (clause.side([lowest]), clause.side([Term(ONE, lowest.factors)]), *clause.letters)
        return Cut(Task("take-out"), (piece("common-factor", *shared), Task("write-outside")), True)
    if pair := _pair(terms):
        first, second = pair
        operands = (str(first * second), str(first + second))
        numbers = Task("two-numbers", operands, 0, Form.NUMBERS, (str(first), str(second)))
        last = "write-brackets" if len(terms[0].factors) == 2 else "write-square-brackets"
        last = last if terms[0].number == ONE else "split-middle"
        return Cut(Task("factor"), (numbers, Task(last)), compound=True)
    return _by_a_root(clause, terms)


def _square(clause: Clause) -> Cut:
    terms = descending(clause.terms[0])
    if terms[0].number != ONE:
        return single("make-square")
    half = piece("half-coefficient", clause.number(terms[1].number / _TWO))
    return Cut(Task("make-square"), (half, Task("write-square")), compound=True)


def _shared_bracket(clause: Clause, rewrite: Rewrite) -> Cut:
    terms = written(clause.sides[0])
    shared = [f for f in terms[0].factors if f[0] == "(" and all(f in t.factors for t in terms)]
    if not shared:
        return single("factor")
    rest = "*".join(f"({text})" for text in _without(rewrite.operands, shared[0][1:-1])) or "1"
    pieces = (
        piece("shared-bracket", shared[0], form=Form.ANY),
        piece("what-is-left", rest, form=Form.ANY),
        _PRODUCT,
    )
    return Cut(Task("take-out"), pieces, compound=True)


def _without(factors: tuple[str, ...], one: str) -> list[str]:
    rest = list(factors)
    rest.remove(one)
    return rest


def _by_a_root(clause: Clause, terms: list[Term]) -> Cut:
    """Any root will do, so each piece takes the result for any of them."""
    p, letter = polynomial(terms)[1], clause.letters[0]
    linear = [factor for factor in factoring.split_fully(p) if len(factor) == 2]
    if not linear:
        return single("factor")
    quotients = (polynomials.spell(polynomials.divide(p, factor), letter) for factor in linear)
    pieces = (
        piece("find-zero", *(spell_number(rational(-low, high)) for low, high in linear)),
        piece("zero-to-factor", *(polynomials.spell(factor, letter) for factor in linear)),
        piece("divide-polynomial", *quotients),
        _PRODUCT,
    )
    return Cut(Task("factor-by-trial"), pieces, compound=True)


def _group(clause: Clause, rewrite: Rewrite) -> Cut:
    pieces = [
        piece("factor-pair", spell(node), form=Form.PRODUCT, source=place)
        for place, node in enumerate(summands(read_clause(rewrite.text).sides[0]), 1)
    ]
    return Cut(Task("group"), (*pieces, Task("write-pairs")), compound=True)


def _zero_product(clause: Clause, rewrite: Rewrite) -> Cut:
    pieces = (
        piece("factor-zero", f"{factor} = 0", form=Form.RELATION, source=place)
        for place, factor in enumerate(rewrite.operands, 1)
    )
    return Cut(Task("zero-product"), tuple(pieces))


def _square_roots(clause: Clause, rewrite: Rewrite) -> Cut:
    if not clause.is_equation:
        return single("roots-with-bars")
    if any(term.factors for term in clause.terms[1]):
        return single("square-roots")
    root = piece("square-root", spell(read_clause(rewrite.text.split(" or ")[0]).sides[1]))
    return Cut(Task("square-roots"), (root, Task("write-roots")), compound=True)


def _complete(clause: Clause, rewrite: Rewrite) -> Cut:
    half = descending(clause.terms[0])[1].number / _TWO
    pieces = (
        piece("half-coefficient", clause.number(half)),
        piece("square-half", rewrite.operands[0]),
        Task("add-square"),
    )
    return Cut(Task("complete-square"), pieces, compound=True)


def _formula(clause: Clause, rewrite: Rewrite) -> Cut:
    a, b, c = (value(read(text)) for text in rewrite.operands[:3])
    terms = descending(clause.terms[0])
    if len(terms[0].factors) > 2 and quadratics.unit(terms):
        return single("formula")
    pieces = (
        piece("coefficient-a", rewrite.operands[0]),
        piece("coefficient-b", rewrite.operands[1]),
        piece("coefficient-c", rewrite.operands[2]),
        piece("b-squared", clause.number(b * b)),
        piece("four-a-c", clause.number(_FOUR * a * c)),
        piece("discriminant", rewrite.operands[3]),
        Task("read-discriminant" if rewrite.text == NEVER else "write-formula"),
    )
    return Cut(Task("formula"), pieces, compound=True)


CUTS: Final[Mapping[Kind, Callable[[Clause, Rewrite], Cut]]] = {
    Kind.FACTOR: _factor,
    Kind.GROUP: _group,
    Kind.ZERO_PRODUCT: _zero_product,
    Kind.TAKE_SQUARE_ROOTS: _square_roots,
    Kind.COMPLETE_SQUARE: _complete,
    Kind.QUADRATIC_FORMULA: _formula,
}
