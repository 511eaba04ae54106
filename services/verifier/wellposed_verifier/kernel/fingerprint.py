"""Fingerprints, which are equal for problems that count as repeats of each other.

Ledgers keep them for years. Nothing here may ever change a result.
"""

from hashlib import sha256
from typing import assert_never

from .polynomial import Polynomial
from .tree import (
    Absolute,
    Brackets,
    Decimal,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Statement,
    Sum,
)


def quadratic_fingerprint(p: Polynomial) -> str:
    """Return the fingerprint of a primitive polynomial of degree 2."""
    return f"{p[2]},{p[1]},{p[0]}"


def shape_fingerprint(statement: Statement) -> str:
    """Return the fingerprint of any other statement."""
    return "s:" + sha256(shape(statement).encode("ascii")).hexdigest()[:32]


def shape(statement: Statement) -> str:
    """Write the statement in a form that is blind to order, spacing and the unknowns' names.

    >>> from .parser import parse_statement
    >>> shape(parse_statement("(y + 3)/(y - 1) = 2"))
    '=(*(+(3,u1),/(+(*(-,1),u1))),2)'
    """
    names = {letter: f"u{number}" for number, letter in enumerate(statement.letters, 1)}
    if statement.joiner == "or":
        return _group("or", [_group("and", _links(each, names)) for each in statement.relations])
    return _group("and", [link for each in statement.relations for link in _links(each, names)])


def _links(relation: Relation, names: dict[str, str]) -> list[str]:
    links: list[str] = []
    for index, sign in enumerate(relation.signs):
        left, right = _text(relation.sides[index], names), _text(relation.sides[index + 1], names)
        if sign[0] == ">" or (sign == "=" and right < left):
            left, right = right, left
        links.append(f"{sign.replace('>', '<')}({left},{right})")
    return links


def _group(name: str, parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{name}({','.join(sorted(parts))})"


def _text(node: Node, names: dict[str, str]) -> str:
    if isinstance(node, int):
        return str(node)
    return names[node] if isinstance(node, str) else _group("*", _factors(node, names))


def _terms(node: Sum, names: dict[str, str]) -> list[str]:
    terms: list[str] = []
    for term in node.terms:
        while isinstance(term, Brackets):
            term = term.inner
        if isinstance(term, Sum):
            terms += _terms(term, names)
        else:
            terms.append(_text(term, names))
    return terms


def _factors(node: Node, names: dict[str, str]) -> list[str]:
    """A minus sign and a divisor count as factors, so that (-2)x/3 and -(2*x/3) come out alike."""
    if isinstance(node, int):
        return [str(node)]
    if isinstance(node, str):
        return [names[node]]
    if isinstance(node, Brackets):
        return _factors(node.inner, names)
    if isinstance(node, Negative):
        return ["-", *_factors(node.operand, names)]
    if isinstance(node, Sum):
        return [_group("+", _terms(node, names))]
    if isinstance(node, Product):
        factors: list[str] = []
        for factor in node.factors:
            factors += _factors(factor, names)
        return factors
    if isinstance(node, Quotient):
        return [*_factors(node.dividend, names), f"/({_text(node.divisor, names)})"]
    if isinstance(node, Power):
        return [f"^({_text(node.base, names)},{node.exponent})"]
    if isinstance(node, Decimal):
        places = node.places.rstrip("0")
        return [f"{node.whole}.{places}" if places else node.whole]
    if isinstance(node, Root):
        opening = "sqrt(" if node.index == 2 else f"root({node.index},"
        return [f"{opening}{_text(node.inner, names)})"]
    if isinstance(node, Absolute):
        return [f"abs({_text(node.inner, names)})"]
    assert_never(node)
