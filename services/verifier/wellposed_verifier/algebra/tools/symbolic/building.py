"""Builds SymPy's objects from our trees, over the reals.

SymPy works over the complex numbers and cancels as it builds, so the domain is checked here, on
the formula as it was written.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Final, TypeAlias

import sympy
from sympy.core.evalf import PrecisionExhausted

from wellposed_verifier.algebra.tools.formulas import Formula
from wellposed_verifier.algebra.tools.outcomes import (
    MAX_RESULT_BITS,
    PAST_THE_DIGITS,
    ToolError,
    bad,
    past_limit,
    too_many_digits,
    undecidable,
)

Expression: TypeAlias = Any
MAX_EXPONENT: Final = 100_000
_TOTAL: Final = {"sin": sympy.sin, "cos": sympy.cos, "atan": sympy.atan, "exp": sympy.exp}
_SIGNS: Final = {"!=": (-1, 1), ">=": (0, 1), ">": (1,)}


class NegativeBaseError(ToolError):
    """Such a power is real at scattered exponents only, and on no interval of them."""


class OddRoot(sympy.Function):  # type: ignore[misc]
    """The real root, of a radicand of either sign. SymPy's own is not real below zero."""

    is_real = True

    @classmethod
    def eval(cls, index: Expression, radicand: Expression) -> Expression:
        base, exponent = sympy.factor(radicand).as_base_exp()
        if exponent.is_Integer and exponent % index == 0:
            return base ** (exponent // index)
        return None

    def _eval_power(self, exponent: Expression) -> Expression:
        index, radicand = self.args
        whole = exponent.is_Integer and exponent % index == 0
        return radicand ** (exponent // index) if whole else None


def sign_of(value: Expression) -> int | None:
    """The sign that it has for all values of its letters, if any. A number's is proved."""
    if value.free_symbols:
        if value.is_positive or value.is_negative:
            return 1 if value.is_positive else -1
        plain = sympy.cancel(value) if value.is_rational_function() else sympy.simplify(value)
        return 0 if plain == 0 else None
    if value.is_Rational:
        return int(sympy.sign(value))
    try:
        near = value.evalf(30, strict=True)
    except PrecisionExhausted:
        near = sympy.S.Zero
    if near.is_Float and abs(near) > 1e-20:
        return 1 if near > 0 else -1
    # So near to zero, the digits may be all rounding.
    if _is_proved_zero(value):
        return 0
    if near.is_Float and near and abs(value.evalf(60) / near - 1) < 1e-20:
        return 1 if near > 0 else -1
    raise undecidable("a value can be shown neither to be zero nor to differ from it")


def _is_proved_zero(value: Expression) -> bool:
    if sympy.expand(value) == 0 or sympy.simplify(value) == 0:
        return True
    if value.is_algebraic:
        return bool(sympy.minimal_polynomial(value, sympy.Dummy()).is_Symbol)
    # Powers of unlike bases are compared by their logarithms.
    if (
        value.is_Add
        and len(value.args) == 2
        and (ratio := -value.args[0] / value.args[1]).is_positive
    ):
        return bool(sympy.simplify(sympy.expand_log(sympy.log(ratio))) == 0)
    return False


def symbols(names: list[str]) -> dict[str, Expression]:
    return {name: sympy.Symbol(name, real=True) for name in names}


class Builder:
    """Raises the error `undefined` where the formula has no real value."""

    def __init__(
        self, values: Mapping[str, Expression], sign: Callable[[Expression], int | None] = sign_of
    ) -> None:
        self.values, self.sign = values, sign
        self.conditions: list[tuple[Expression, str]] = []
        """How expressions must compare with zero, where that depends on their letters."""

    def build(self, formula: Formula) -> Expression:
        if isinstance(formula, Fraction):
            return sympy.Rational(formula.numerator, formula.denominator)
        if isinstance(formula, str):
            return self.values[formula]
        operands = [self.build(operand) for operand in formula.operands]
        return bounded(self._applied(formula.operator, operands))

    def _applied(self, operator: str, operands: list[Expression]) -> Expression:
        match operator, operands:
            case "+", _:
                return sympy.Add(*operands)
            case "*", _:
                return sympy.Mul(*operands)
            case "-", [value]:
                return -value
            case "/", [value]:
                self._require(value, "!=", "it divides by zero")
                return 1 / value
            case "^", [base, exponent]:
                return self._power(base, exponent)
            case "abs", [value]:
                sign = self.sign(value)
                return sympy.Abs(value) if sign is None else sign * value
            case "log", [value]:
                self._require(value, ">", "it takes the logarithm of a number that is not positive")
                return sympy.log(value)
            case "tan", [value]:
                self._require(sympy.cos(value), "!=", "it takes the tangent of a right angle")
                return sympy.tan(value)
            case "asin" | "acos", [value]:
                self._require(1 - value**2, ">=", f"it takes {operator} outside [-1, 1]")
                return sympy.asin(value) if operator == "asin" else sympy.acos(value)
            case "factorial", [value]:
                return self._factorial(value)
            case "pi" | "E", _:
                return sympy.pi if operator == "pi" else sympy.E
            case "oo", _:
                raise bad("infinity is not a number: it can only be what a limit tends to")
        return _TOTAL[operator](*operands)

    def _require(self, value: Expression, relation: str, otherwise: str) -> int | None:
        sign = self.sign(value)
        if sign is None:
            if not (relation == ">=" and value.is_nonnegative):
                self.conditions.append((value, relation))
        elif sign not in _SIGNS[relation]:
            raise ToolError("undefined", f"the expression has no real value: {otherwise}")
        return sign

    def _power(self, base: Expression, exponent: Expression) -> Expression:
        if exponent.is_number and not exponent.is_Rational:
            exponent = sympy.simplify(exponent)
        _check_size(base, exponent.as_coeff_Add()[0])
        if not exponent.is_Rational:
            if (sign := self.sign(base)) is None:
                self.conditions.append((base, ">"))
            elif sign < 1:
                detail = "a base must be positive unless its exponent is a plain fraction"
                raise (NegativeBaseError if sign else ToolError)("undecidable", detail)
            return base**exponent
        if exponent <= 0:
            self._require(base, "!=", "it raises zero to a power that is not positive")
        if exponent.q == 1:
            return base**exponent
        if exponent.q % 2 == 0:
            base = _squares_shown(base)
            sign = self._require(base, ">=", "it takes an even root of a negative number")
            return sympy.S.Zero if sign == 0 else base**exponent
        if (sign := self.sign(base)) is None:
            return OddRoot(exponent.q, base) ** exponent.p
        return (sign * sympy.root(sign * base, exponent.q)) ** exponent.p

    def _factorial(self, value: Expression) -> Expression:
        self._require(value, ">=", "it takes the factorial of a negative number")
        if value.is_number and not value.is_Integer:
            raise ToolError("undefined", "only a whole number has a factorial")
        if value.is_Integer and value > MAX_RESULT_BITS:
            raise too_many_digits("a factorial")
        return sympy.factorial(value)


def _squares_shown(radicand: Expression) -> Expression:
    """SymPy sees that the root of (x + 1)^2 is |x + 1|, but not that of x^2 + 2x + 1."""
    if radicand.free_symbols and radicand.is_polynomial():
        factored = sympy.factor(radicand)
        if any(factor.is_Pow for factor in sympy.Mul.make_args(factored)):
            return factored
    return radicand


def _check_size(base: Expression, exponent: Expression) -> None:
    """Refuse a power before it is computed."""
    if base in (0, 1, -1):
        return
    coefficient = base.as_coeff_Mul()[0]
    bits = max(abs(coefficient.p), coefficient.q).bit_length() - 1
    if bits * abs(exponent) > MAX_RESULT_BITS:
        raise too_many_digits("a power")
    if abs(exponent) > MAX_EXPONENT:
        raise past_limit("an exponent", MAX_EXPONENT, "in size")


def bounded(value: Expression) -> Expression:
    if any(max(abs(n.p), n.q) >= PAST_THE_DIGITS for n in value.atoms(sympy.Rational)):
        raise too_many_digits("a value")
    return value
