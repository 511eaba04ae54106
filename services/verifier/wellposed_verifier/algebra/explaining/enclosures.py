"""Gets a root, or an absolute value, alone on the left, ready to be undone."""

from wellposed_verifier.algebra.explaining import balancing, bars, powers, roots
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read
from wellposed_verifier.algebra.explaining.terms import expanded, written
from wellposed_verifier.kernel import tree


def encloses_unknown(clause: Clause) -> bool:
    return any(map(_is_enclosure, clause.nodes))


def _is_enclosure(node: tree.Node) -> bool:
    return isinstance(node, (tree.Root, tree.Absolute)) and tree.holds_letter(node)


def next_move(clause: Clause) -> Rewrite | None:
    if move := roots.root_of_square(clause):
        return move
    if move := powers.from_product(clause):
        return move
    if move := balancing.tidy(clause):
        # Working out sqrt(a)^2 forgets that a is not negative, so it is part of the squaring.
        squared = any(_is_squared_root(side) for side in clause.sides)
        return Rewrite(Kind.SQUARE, move.text, roots.bases(clause)) if squared else move
    terms = [term for side in clause.sides for term in written(side)]
    first = next(factor for term in terms for factor in term.factors if len(factor) > 1)
    if any(term.factors.count(first) > 1 for term in terms):
        if {factor for term in terms for factor in term.factors} != {first}:
            raise NoMethodError("the method has no move for a power of a root among other terms")
        return powers.next_move(clause)
    node = read(first)
    if isinstance(node, tree.Absolute) and (move := bars.without_isolating(clause)):
        return move
    kind = Kind.ISOLATE_ROOT if isinstance(node, tree.Root) else Kind.ADD
    move = balancing.isolate(clause, clause.terms, lambda term: first in term.factors, kind)
    # 3sqrt(x) = x + 2 is squared as it stands, which spares the fractions.
    awkward = move and move.kind == Kind.DIVIDE and "/" in move.text and len(clause.terms[1]) > 1
    if move and not (awkward and clause.is_equation and isinstance(node, tree.Root)):
        return move
    if isinstance(node, tree.Root):
        return roots.remove(clause, node)
    assert isinstance(node, tree.Absolute)
    return bars.remove(clause, node)


def _is_squared_root(node: tree.Node) -> bool:
    if not isinstance(node, tree.Power) or node.exponent != 2 or len(expanded(node.base)) > 1:
        return False
    inside = tree.parts(node)
    return any(isinstance(p, tree.Root) and p.index == 2 and _is_enclosure(p) for p in inside)
