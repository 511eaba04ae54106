"""The program of a worker: it answers with SymPy what exact arithmetic has left open.

SymPy's objects are built from our tree, and never from text.
"""

from collections.abc import Mapping
from itertools import product
from typing import Any

import sympy

from wellposed_verifier.algebra.trees import letters_of
from wellposed_verifier.algebra.workers import serve
from wellposed_verifier.kernel.tree import (
    Absolute,
    Brackets,
    Decimal,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
)


class _NowhereDefinedError(Exception):
    pass


def equal(first: Node, second: Node) -> bool:
    """Whether they are proved equal wherever both are defined, for each sign of each letter."""
    letters = letters_of(first, second)
    sizes = [sympy.Dummy(positive=True) for _ in letters]
    for signs in product((1, -1, 0), repeat=len(letters)):
        values = {name: s * size for name, s, size in zip(letters, signs, sizes, strict=True)}
        try:
            gap = _built(first, values) - _built(second, values)
        except _NowhereDefinedError:
            continue
        if gap != 0 and sympy.expand(gap) != 0 and sympy.simplify(gap) != 0:
            squares = _built(Power(first, 2), values) - _built(Power(second, 2), values)
            if not (_is_positive(first) and _is_positive(second) and sympy.simplify(squares) == 0):
                return False
    return True


def _is_positive(node: Node) -> bool:
    """Whether its shape alone keeps it from being negative, wherever it is defined."""
    match node:
        case Sum(children) | Product(children):
            return all(map(_is_positive, children))
        case Quotient(dividend, divisor):
            return _is_positive(dividend) and _is_positive(divisor)
        case Power(inner, count) | Root(inner, count):
            return count % 2 == 0 or _is_positive(inner)
        case Brackets(inner):
            return _is_positive(inner)
    return isinstance(node, int | Decimal | Absolute)


def irreducible(*factors: Node) -> bool:
    for factor in factors:
        values = {name: sympy.Dummy() for name in letters_of(factor)}
        _, found = sympy.factor_list(sympy.expand(_built(factor, values)))
        if sum(count for _, count in found) > 1:
            return False
    return True


def _built(node: Node, values: Mapping[str, Any]) -> Any:
    match node:
        case int():
            return sympy.Integer(node)
        case str():
            return values[node]
        case Decimal(whole, places):
            return sympy.Rational(int(whole + places), 10 ** len(places))
        case Sum(terms):
            return sympy.Add(*(_built(term, values) for term in terms))
        case Product(factors):
            return sympy.Mul(*(_built(factor, values) for factor in factors))
        case Negative(inner):
            return -_built(inner, values)
        case Brackets(inner):
            return _built(inner, values)
        case Power(base, exponent):
            return _built(base, values) ** exponent
        case Absolute(inner):
            return sympy.Abs(sympy.factor(_built(inner, values)))
        case Quotient(dividend, divisor):
            if (bottom := _built(divisor, values)).is_zero:
                raise _NowhereDefinedError
            return _built(dividend, values) / bottom
        case Root(inner, index):
            radicand = sympy.factor(_built(inner, values))
            if index % 2:
                # SymPy's own odd root of a negative number is not real.
                return sympy.sign(radicand) * sympy.root(sympy.Abs(radicand), index)
            if radicand.is_negative:
                raise _NowhereDefinedError
            return sympy.root(radicand, index)


def main() -> None:
    # The first simplification loads much of SymPy, which is no part of any row's time.
    equal(Root(Sum([Power("x", 2), 1])), Sum([Absolute("x"), 1]))
    serve(lambda question, nodes: (equal if question == "equal" else irreducible)(*nodes))


if __name__ == "__main__":
    main()
