"""`limit`. Each side is taken by itself, and counts only if the formula is defined there."""

from dataclasses import dataclass
from typing import Final

import sympy

from wellposed_verifier.algebra.tools.formulas import Apply, Formula, names_in
from wellposed_verifier.algebra.tools.outcomes import Found, ToolError, undecidable
from wellposed_verifier.algebra.tools.symbolic.building import (
    Builder,
    Expression,
    NegativeBaseError,
    sign_of,
    symbols,
)
from wellposed_verifier.algebra.tools.symbolic.spelling import spelled

_STEP: Final = sympy.Dummy(positive=True)
_INFINITIES: Final[dict[Formula, int]] = {Apply("oo"): 1, Apply("-", (Apply("oo"),)): -1}
_SIDES: Final = {"-": "left", "+": "right"}
_PHASES: Final = (sympy.pi / 6, -sympy.pi / 6, 2 * sympy.pi / 3, sympy.S.Zero)


def limit(formula: Formula, name: str, point: Formula, side: str) -> Found:
    values = symbols(names_in(formula, point))
    notes = []
    if others := [other for other in values if other != name]:
        notes.append(f"for general values of {', '.join(others)}: special ones may differ")
    if point in _INFINITIES:
        path = {name: _INFINITIES[point] * _STEP}
        return Found(spelled(_Approach(sympy.oo).along(formula, values | path)), "".join(notes))
    start, found = Builder(values).build(point), {}
    wanted = [side] if side else list(_SIDES)
    for sign in wanted:
        path = {name: start + (_STEP if sign == "+" else -_STEP)}
        try:
            found[_SIDES[sign]] = _Approach(sympy.S.Zero).along(formula, values | path)
        except ToolError as error:
            undefined = error.code == "undefined" or isinstance(error, NegativeBaseError)
            if not undefined or (sign == wanted[-1] and not found):
                raise
            notes.append(f"the expression is not defined on the {_SIDES[sign]}")
    first, *rest = found.values()
    if rest and _differ(first, rest[0]):
        sides = (f"{spelled(value)} from the {where}" for where, value in found.items())
        detail = f"the limit does not exist: it is {', and '.join(sides)}"
        raise ToolError("no_limit", "; ".join([detail, *notes]))
    return Found(spelled(first), "; ".join(notes))


def _differ(first: Expression, second: Expression) -> bool:
    if first.is_infinite or second.is_infinite:
        return bool(first != second)
    return sign_of(first - second) != 0


def _is_settled(end: Expression) -> bool:
    vague = (sympy.AccumBounds, sympy.Limit, sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.I)
    return end in (sympy.oo, -sympy.oo) or not end.has(*vague)


@dataclass(frozen=True, slots=True)
class _Approach:
    """A positive step that shrinks to zero, or grows without end."""

    goal: Expression

    def along(self, formula: Formula, values: dict[str, Expression]) -> Expression:
        builder = Builder(values, self.sign)
        value = builder.build(formula)
        if angles := self.turning(value):
            value = sympy.simplify(value)
            self.refuse_oscillation(value)
        # SymPy's limit can be wrong where a divisor or a radicand never keeps to one sign.
        unsettled = any(needed.free_symbols == {_STEP} for needed, _ in builder.conditions)
        end = sympy.nan if unsettled else self.end(value)
        if not _is_settled(end):
            cause = "a part of it oscillates, and " if angles else ""
            raise undecidable(f"{cause}the limit could be neither found nor shown not to exist")
        return end if end.is_infinite else sympy.simplify(end)

    def end(self, value: Expression) -> Expression:
        return sympy.limit(value, _STEP, self.goal)

    def sign(self, value: Expression) -> int | None:
        """The sign that it keeps in the end, if one can be shown."""
        if (sign := sign_of(value)) is not None or not value.has(_STEP):
            return sign
        end = self.end(value)
        if end == 0 and not self.turning(value):
            end = self.end(1 / value)
        if isinstance(end, sympy.AccumBounds):
            return 1 if end.min > 0 else -1 if end.max < 0 else None
        if end in (sympy.oo, -sympy.oo):
            return 1 if end > 0 else -1
        return (sign_of(end) or None) if _is_settled(end) else None

    def turning(self, value: Expression) -> set[Expression]:
        """The angles in it that grow without end."""
        angles = {wave.args[0] for wave in value.atoms(sympy.sin, sympy.cos, sympy.tan)}
        return {angle for angle in angles if self.end(angle).has(sympy.oo, -sympy.oo)}

    def refuse_oscillation(self, value: Expression) -> None:
        """An angle that grows takes each phase again and again, so all must give one limit.

        SymPy's bounds on an oscillation are too wide to prove that there is none.
        """
        angles = self.turning(value)
        if len(angles) != 1 or value.free_symbols != {_STEP}:
            return
        waves = [w for w in value.atoms(sympy.sin, sympy.cos, sympy.tan) if w.args[0] in angles]
        held = (value.xreplace({wave: wave.func(phase) for wave in waves}) for phase in _PHASES)
        ends = [end for v in held if _is_settled(v) and _is_settled(end := self.end(v))]
        if any(_differ(ends[0], end) for end in ends[1:]):
            raise ToolError("no_limit", "the limit does not exist: the expression oscillates")
