"""Cuts up the moves that tidy each side, or do the same to every side."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Final

from wellposed_verifier.algebra.coaching.likeness import is_finished
from wellposed_verifier.algebra.coaching.tasks import Cut, Form, Task, piece, single
from wellposed_verifier.algebra.explaining import balancing
from wellposed_verifier.algebra.explaining.clause import Clause, read_clause
from wellposed_verifier.algebra.explaining.moves import Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell
from wellposed_verifier.algebra.explaining.terms import (
    collected,
    descending,
    expanded,
    fraction,
    summands,
    value,
)
from wellposed_verifier.kernel import tree

# What the screen knows for an operand, whatever its value. Anything else is described in words.
_NAMEABLE: Final = re.compile(r"-?(?:\d{1,9}(?:[./]\d{1,9})?|\d{0,9}(?:\.\d{1,9})?[a-z](?:\^\d)?)")
_WRITE: Final = Task("write-line")
_TURNING: Final = (Kind.MULTIPLY_AND_TURN, Kind.DIVIDE_AND_TURN)


def one_term_at_a_time(clause: Clause, rewrite: Rewrite) -> Rewrite:
    """Where several terms would be moved at once, move the first, unless they are a whole side."""
    if rewrite.kind not in (Kind.ADD, Kind.ISOLATE_ROOT) or _empties_right(clause, rewrite):
        return rewrite
    terms = expanded(read(rewrite.operands[0]))
    if len(terms) < 2:
        return rewrite
    return balancing.subtract(clause, clause.terms, [-terms[0]], rewrite.kind)


def _empties_right(clause: Clause, rewrite: Rewrite) -> bool:
    return len(clause.sides) == 2 and clause.sides[1] != 0 and rewrite.text.endswith(" 0")


def _each_side(
    verb: str, rewrite: Rewrite, operands: tuple[str, ...] = (), form: Form = Form.WORKED
) -> tuple[Task, ...]:
    sides = [spell(side) for side in read_clause(rewrite.text).sides]
    if len(sides) > 2:
        return tuple(Task(f"{verb}-part", operands, n, form, (s,)) for n, s in enumerate(sides, 1))
    return tuple(
        Task(f"{verb}-{name}", operands, 0, form, (side,))
        for name, side in zip(("left", "right"), sides, strict=True)
    )


def _named(verb: str, operand: str, clause: Clause, rewrite: Rewrite) -> Cut:
    turns, chain = rewrite.kind in _TURNING, len(clause.sides) > 2
    sides, last = _each_side(verb, rewrite, (operand,)), Task("write-turned") if turns else _WRITE
    if chain:
        return Cut(Task(f"{verb}-throughout", (operand,)), (*sides, last), compound=turns)
    # The side where the move only cancels is not where a learner is stuck, so it is not asked for.
    if verb in ("add", "subtract"):
        kind, idle = verb + _aim(clause, rewrite), [side for side, _ in _moved(clause, rewrite)]
        rest = "write-cancelled"
    else:
        kind = f"{verb}-and-turn" if turns else verb
        idle = [side for side, task in enumerate(sides) if task.wanted[0] in clause.letters]
        rest = "write-alone-turned" if turns else "write-alone"
    pieces = (sides[1 - idle[0]], Task(rest)) if idle else (*sides, last)
    return Cut(Task(kind, (operand,)), pieces)


def _aim(clause: Clause, rewrite: Rewrite) -> str:
    """Why a term is moved, where that is not to leave the unknown by itself."""
    if _empties_right(clause, rewrite) and "^" in rewrite.text:
        return "-to-empty"
    factors = expanded(read(rewrite.operands[0]))[0].factors
    on_both = all(any(term.factors == factors for term in side) for side in clause.terms)
    return "-to-gather" if factors and on_both else ""


def _moved(clause: Clause, rewrite: Rewrite) -> list[tuple[int, int]]:
    """Where the term that is cancelled stands: its side from 0, and its place there from 1."""
    moved = [-term for term in expanded(read(rewrite.operands[0]))]
    return [
        (side, place)
        for side, whole in enumerate(clause.sides)
        for place, node in enumerate(summands(whole), 1)
        if expanded(node) == moved
    ]


def _add(clause: Clause, rewrite: Rewrite) -> Cut:
    added = rewrite.operands[0]
    if _NAMEABLE.fullmatch(added):
        return _named("subtract" if added[0] == "-" else "add", added.lstrip("-"), clause, rewrite)
    if len(clause.sides) > 2:
        return single("other")
    if _empties_right(clause, rewrite):
        return single("empty-right")
    for side, place in _moved(clause, rewrite):
        return single("move-from-right" if side else "move-from-left", place)
    return single("other")


def _multiply(clause: Clause, rewrite: Rewrite) -> Cut:
    by = rewrite.operands[0]
    if by.lstrip("-").isdigit():
        return _named("multiply", by, clause, rewrite)
    last = Task("times-reciprocal-and-turn" if rewrite.kind in _TURNING else "times-reciprocal")
    return Cut(Task("reciprocal"), (piece("find-reciprocal", by), last), compound=True)


def _divide(clause: Clause, rewrite: Rewrite) -> Cut:
    by = rewrite.operands[0]
    size = by.lstrip("-")
    if not _NAMEABLE.fullmatch(by):
        return single("divide-by-coefficient")
    if size == "1" or size in re.findall(r"(?<!\^)[\d.]+", clause.text):
        return _named("divide", by, clause, rewrite)
    pieces = (piece("common-number", size, f"-{size}"), Task("divide-by-it"))
    return Cut(Task("divide-out"), pieces, compound=True)


def _expand(clause: Clause, rewrite: Rewrite) -> Cut:
    opened = [read(text) for text in rewrite.operands]
    last = Task("write-expanded")
    if len(opened) > 1:
        pieces = [
            piece("expand-bracket", *_with_or_without_sign(clause, node), source=place)
            for place, node in enumerate(opened, 1)
        ]
        return Cut(Task("expand"), (*pieces, last), compound=True)
    term = fraction(opened[0])[0]
    sums = [factor for factor in term.factors if factor[0] == "("]
    if not sums or len(sums) > 2 or (len(sums) == 2 and clause.side([term])[0] != "("):
        return single("expand")
    inside = expanded(read(sums[0]))
    rest = list(term.factors)
    rest.remove(sums[0])
    outside = expanded(read(clause.side([replace(term, factors=tuple(rest))])))
    kind = "multiply-term" if len(sums) == 1 else "distribute"
    kind = "distribute-square" if sums[1:] == sums[:1] else kind
    products = (
        clause.side(expanded(read(f"({clause.side([t])})({clause.side(outside)})"))) for t in inside
    )
    pieces = [piece(kind, text, source=place) for place, text in enumerate(products, 1)]
    return Cut(Task("expand"), (*pieces, last), compound=len(sums) > 1)


def _with_or_without_sign(clause: Clause, node: tree.Node) -> list[str]:
    """Of `- 2(x + 1)`, one learner takes the minus sign along, and another leaves it for later."""
    parts = [node, node.operand] if isinstance(node, tree.Negative) else [node]
    return [clause.side(collected(expanded(part))) for part in parts]


def _tidy(clause: Clause, rewrite: Rewrite) -> Cut:
    sides = _each_side("tidy", rewrite)
    changed = [
        task
        for task, side in zip(sides, clause.sides, strict=True)
        if task.wanted[0] != spell(side)
    ]
    roots = [
        piece("simplify-root", clause.number(value(node)))
        for node in clause.nodes
        if isinstance(node, tree.Root) and not tree.holds_letter(node) and not is_finished(node)
    ]
    first = roots if len(roots) == 1 and roots[0].wanted != changed[-1].wanted else []
    return Cut(Task(rewrite.kind), (*first, *changed, _WRITE), compound=bool(first))


def _clear(clause: Clause, rewrite: Rewrite) -> Cut:
    common = rewrite.operands[0]
    first = piece("common-denominator", common, form=Form.WHOLE)
    sides = _each_side("clear", rewrite, form=Form.WHOLE)
    return Cut(Task("clear-denominators"), (first, *sides, _WRITE), compound=True)


def _cross(clause: Clause, rewrite: Rewrite) -> Cut:
    sides = _each_side("cross", rewrite, form=Form.WHOLE)
    return Cut(Task("cross-multiply"), (*sides, Task("write-equal")), compound=True)


def _power(clause: Clause, rewrite: Rewrite) -> Cut:
    verb = "square" if rewrite.kind == Kind.SQUARE else "raise"
    if len(clause.sides) > 2:
        return single(verb)
    return Cut(Task(verb), (*_each_side(verb, rewrite, form=Form.ANY), _WRITE))


def multiplied(row: Clause, other: Clause, by: str, source: int) -> Cut:
    """Scale an equation of a system, so that an unknown's coefficient matches another's."""
    ours, theirs = ({t.factors: t.number for t in each.difference} for each in (row, other))
    scale = value(read(by))
    shared = sorted(ours.keys() & theirs.keys() - {()})
    matching = [each for each in shared if (ours[each] / theirs[each]).c == scale.a]
    if not matching:
        raise NoMethodError("the equation is scaled to match no other")
    matched = matching[0]
    common = row.number(ours[matched] * scale).lstrip("-")
    left, right = (row.side(descending(t.scaled(scale) for t in side)) for side in row.terms)
    pieces = (
        Task("common-multiple", matched, source, Form.WORKED, (common,)),
        Task("multiplier", matched, source, Form.WORKED, (by,)),
        piece("scale-left", left),
        piece("scale-right", right),
        _WRITE,
    )
    return Cut(Task("scale", matched, source), pieces, compound=True)


CUTS: Final[Mapping[Kind, Callable[[Clause, Rewrite], Cut]]] = {
    Kind.ADD: _add,
    Kind.ISOLATE_ROOT: _add,
    Kind.MULTIPLY: _multiply,
    Kind.MULTIPLY_AND_TURN: _multiply,
    Kind.DIVIDE: _divide,
    Kind.DIVIDE_AND_TURN: _divide,
    Kind.EXPAND: _expand,
    Kind.COLLECT: _tidy,
    Kind.SIMPLIFY: _tidy,
    Kind.CLEAR_DENOMINATORS: _clear,
    Kind.CROSS_MULTIPLY: _cross,
    Kind.SQUARE: _power,
    Kind.RAISE: _power,
}
