"""Takes the kernel's trees apart, and builds new ones from them."""

from collections.abc import Mapping

from wellposed_verifier.kernel.tree import (
    Absolute,
    Brackets,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    parts,
)


def letters_of(*nodes: Node) -> list[str]:
    return sorted({part for part in parts(*nodes) if isinstance(part, str)})


def bare(node: Node) -> Node:
    while isinstance(node, Brackets):
        node = node.inner
    return node


def children(node: Node) -> list[Node]:
    match node:
        case Sum(inside) | Product(inside):
            return inside
        case Quotient(dividend, divisor):
            return [dividend, divisor]
        case Negative(child) | Power(child) | Brackets(child) | Root(child) | Absolute(child):
            return [child]
        case _:
            return []


def with_children(node: Node, inside: list[Node]) -> Node:
    match node:
        case Sum():
            return Sum(inside)
        case Product(_, starred):
            return Product(inside, starred)
        case Quotient():
            return Quotient(*inside)
        case Power(_, exponent):
            return Power(inside[0], exponent)
        case Root(_, index):
            return Root(inside[0], index)
        case Negative() | Brackets() | Absolute():
            return type(node)(inside[0])
        case _:
            return node


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    if isinstance(node, str):
        return values.get(node, node)
    return with_children(node, [substituted(child, values) for child in children(node)])
