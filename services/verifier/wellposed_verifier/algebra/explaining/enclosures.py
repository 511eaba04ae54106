"""Frees the unknown from a root, or from the bars of an absolute value."""

from wellposed_verifier.algebra.explaining import balancing
from wellposed_verifier.algebra.explaining.clause import Clause, solutions
from wellposed_verifier.algebra.explaining.moves import NEVER, Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell
from wellposed_verifier.algebra.explaining.terms import Term, collected, expanded
from wellposed_verifier.kernel import real, tree
from wellposed_verifier.kernel.answers import same_set
from wellposed_verifier.kernel.limits import Budget


def encloses_unknown(clause: Clause) -> bool:
    return any(map(_is_enclosure, clause.nodes))


def _is_enclosure(node: tree.Node) -> bool:
    return isinstance(node, (tree.Root, tree.Absolute)) and tree.holds_letter(node)


def next_move(clause: Clause) -> Rewrite:
    """Get the first root or pair of bars alone on the left, and then undo it."""
    if move := balancing.tidy(clause):
        # Working out sqrt(a)^2 forgets that a is not negative, so it is part of the squaring.
        squared = any(_is_squared_root(side) for side in clause.sides)
        return Rewrite(Kind.SQUARE, move.text) if squared else move
    enclosed = [t for side in clause.terms for t in side if any(len(f) > 1 for f in t.factors)]
    if any(len(term.factors) > 1 for term in enclosed):
        raise NoMethodError("the method has no move for a root or bars times an unknown")
    first = enclosed[0].factors
    node = read(first[0])
    kind = Kind.ISOLATE_ROOT if isinstance(node, tree.Root) else Kind.ADD
    if move := balancing.isolate(clause, clause.terms, lambda term: term.factors == first, kind):
        return move
    right = collected(clause.terms[1])
    if isinstance(node, tree.Root):
        return _raise(clause, node, right)
    assert isinstance(node, tree.Absolute)
    return _remove_bars(clause, node.inner, right)


def _is_squared_root(node: tree.Node) -> bool:
    if not isinstance(node, tree.Power) or len(expanded(node.base)) > 1:
        return False
    return any(isinstance(part, tree.Root) and _is_enclosure(part) for part in tree.parts(node))


def _is_negative_number(terms: list[Term]) -> bool:
    return len(terms) == 1 and not terms[0].factors and terms[0].number.sign() < 0


def _raise(clause: Clause, root: tree.Root, right: list[Term]) -> Rewrite:
    even = root.index % 2 == 0
    if even and not clause.is_equation:
        raise NoMethodError("the method has no move for an inequality with a square root")
    if even and _is_negative_number(right):
        return Rewrite(Kind.NO_SOLUTION, NEVER)
    if not any(term.factors for term in right):
        number = right[0].number if right else real.ZERO
        power = clause.number(real.power(number, root.index, Budget()))
    else:
        power = f"({clause.side(right)})^{root.index}"
        if len(right) == 1:
            power = clause.side(expanded(read(power)))
    text = f"{spell(root.inner)} {clause.signs[0]} {power}"
    if root.index == 2:
        return Rewrite(Kind.SQUARE, text)
    return Rewrite(Kind.RAISE, text, (str(root.index),))


def _remove_bars(clause: Clause, inner: tree.Node, right: list[Term]) -> Rewrite:
    if _is_negative_number(right):
        return clause.settled()
    inside, sign = spell(inner), clause.signs[0]
    if clause.is_equation and len(right) == 1 and right[0].number.sign() > 0:
        other = read(right[0].factors[0]) if len(right[0].factors) == 1 else None
        if isinstance(other, tree.Absolute):
            right = [term.scaled(right[0].number) for term in expanded(other.inner)]
    plus, minus = clause.side(right), clause.side([-term for term in right])
    if sign[0] == "<":
        return Rewrite(Kind.REMOVE_BARS, f"{minus} {sign} {inside} {sign} {plus}", (inside,))
    if sign[0] == ">":
        text = f"{inside} {clause.turned[0]} {minus} or {inside} {sign} {plus}"
        return Rewrite(Kind.SPLIT_CASES, text, (inside,))
    text = f"{inside} = {plus} or {inside} = {minus}"
    if same_set(solutions(text), solutions(clause.text)):
        return Rewrite(Kind.SPLIT_CASES, text, (inside,))
    # A case would hold a false candidate, and only squaring may bring one in.
    squares = [side if len(side) == 1 else f"({side})" for side in (inside, plus)]
    return Rewrite(Kind.SQUARE, f"{squares[0]}^2 = {squares[1]}^2")
