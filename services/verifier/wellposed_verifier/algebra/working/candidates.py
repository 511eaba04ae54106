"""The false solutions that squaring a line, or clearing its denominators, can bring in."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from wellposed_verifier.algebra.trees import bare, children, letters_of, with_children
from wellposed_verifier.algebra.working.lines import Line, equation, mapped, solve
from wellposed_verifier.algebra.working.terms import Term, side, term
from wellposed_verifier.kernel.answers import Answer
from wellposed_verifier.kernel.limits import UndecidableError
from wellposed_verifier.kernel.tree import Absolute, Negative, Node, Power, Root, Sum

_MOST_CASES = 16


def candidates(line: Line) -> Iterator[list[Answer]]:
    """Yield sets of them, the cheapest first. Raises `UndecidableError` if some may be missing.

    >>> from wellposed_verifier.algebra.working.lines import parse
    >>> print(*next(candidates(parse("sqrt(x + 2) = x"))))
    -1
    """
    line = Line(tuple(r for r in line.relations if letters_of(*r.sides)), line.either)
    if not line.relations:
        return
    for relation in line.relations:
        solution = solve(Line((relation,)))
        yield [*solution.excluded, *solution.discarded]
    for relation in line.relations:
        if relation.signs == ["="]:
            left, right = relation.sides
            yield solve(Line((equation(left, Negative(right)),))).answers
            for case in islice(_cases(Sum([left, Negative(right)])), _MOST_CASES):
                yield solve(Line((equation(case, 0),))).answers
    # Squaring a line of high degree passes the kernel's limit, so the learner has not done that.
    with suppress(UndecidableError):
        squares = tuple(mapped(relation, _squared) for relation in line.relations)
        yield solve(Line(squares, line.either)).answers


def _squared(node: Node) -> Node:
    whole = term(node)
    factors = (
        factor.inner if isinstance(factor, Root) and factor.index == 2 else Power(factor, 2)
        for factor in whole.factors
    )
    return side([Term(whole.coefficient**2, tuple(factors))])


def _cases(node: Node) -> Iterator[Node]:
    """The expression with each choice of signs for its bars, which is what squaring them leaves."""
    match node, [bare(child) for child in children(node)]:
        case Power(_, exponent), [Root(inner, index)] if exponent == index:
            yield inner
            return
    choices = (list(islice(_cases(child), _MOST_CASES)) for child in children(node))
    for inside in product(*choices):
        if isinstance(node, Absolute):
            yield from (inside[0], Negative(inside[0]))
        else:
            yield with_children(node, list(inside))
