"""Frees the unknown from a root."""

from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import NEVER, Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell
from wellposed_verifier.algebra.explaining.terms import Term, collected, expanded, fraction
from wellposed_verifier.kernel import real, tree
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.real import ONE


def root_of_square(clause: Clause) -> Rewrite | None:
    """Someone who took the roots of both sides is not sent back by squaring them."""
    for node in clause.nodes:
        match node:
            case tree.Root(tree.Power(base, 2), 2) if tree.holds_letter(base):
                inside = _bare(base)
                # Bars that a factor follows need brackets, or they could be paired in two ways.
                text = f"{clause.text} ".replace(f"{spell(node)} ", f"|{inside}| ").strip()
                text = text.replace(spell(node), f"(|{inside}|)")
                return Rewrite(Kind.ROOT_OF_SQUARE, text, (inside,))
    return None


def bases(clause: Clause) -> tuple[str, ...]:
    """What was squared, on sides that are written as squares."""
    return tuple(
        _bare(side.base) if isinstance(side, tree.Power) else f"sqrt({spell(side)})"
        for side in clause.sides
    )


def _bare(node: tree.Node) -> str:
    return spell(node.inner if isinstance(node, tree.Brackets) else node)


def remove(clause: Clause, root: tree.Root) -> Rewrite:
    """Undo a root that is a factor of every term on the left, and of none on the right."""
    left, right = map(collected, clause.terms)
    beside = [Term(t.number, tuple(f for f in t.factors if f != spell(root))) for t in left]
    alone, even = beside == [Term(ONE)], root.index % 2 == 0
    inside, power = spell(root.inner), _raised(clause, right, root.index)
    if even and not clause.is_equation:
        if not alone:
            raise NoMethodError("the sign of the factor beside the root is not known")
        text = _with_conditions(clause, inside, right, power)
        return Rewrite(Kind.REMOVE_ROOT, text, (inside, str(root.index)))
    if even and alone and _sign(right) == -1:
        return Rewrite(Kind.NO_SOLUTION, NEVER)
    if not alone:
        factor = fraction(read(_raised(clause, beside, root.index)))[0]
        whole = inside if len(inside) == 1 else f"({inside})"
        inside = clause.side([factor * Term(ONE, (whole,))])
    text, sides = f"{inside} {clause.signs[0]} {power}", tuple(map(spell, clause.sides))
    if root.index == 2:
        return Rewrite(Kind.SQUARE, text, sides)
    return Rewrite(Kind.RAISE, text, (str(root.index), *sides))


def _sign(terms: list[Term]) -> int | None:
    """The sign of a side that is a number."""
    if any(term.factors for term in terms):
        return None
    return terms[0].number.sign() if terms else 0


def _raised(clause: Clause, terms: list[Term], index: int) -> str:
    if _sign(terms) is not None:
        return clause.number(real.power(terms[0].number if terms else real.ZERO, index, Budget()))
    power = f"({clause.side(terms)})^{index}"
    return clause.side(expanded(read(power))) if len(terms) == 1 else power


def _with_conditions(clause: Clause, inside: str, right: list[Term], power: str) -> str:
    """An even root needs a radicand from 0 up, and powers keep the order only from 0 up."""
    sign, other, known = clause.signs[0], clause.side(right), _sign(right)
    raised, below = f"{inside} {sign} {power}", sign[0] == "<"
    if known == -1:
        return NEVER if below else f"{inside} >= 0"
    if known is not None:
        return f"0 <= {raised}" if below else raised
    node = read(right[0].factors[0]) if len(right) == len(right[0].factors) == 1 else None
    if isinstance(node, tree.Root) and node.index % 2 == 0 and right[0].number.sign() > 0:
        return f"{inside if below else spell(node.inner)} >= 0 and {raised}"
    if below:
        return f"{inside} >= 0 and {other} {clause.turned[0]} 0 and {raised}"
    return f"{other} < 0 and {inside} >= 0 or {other} >= 0 and {raised}"
