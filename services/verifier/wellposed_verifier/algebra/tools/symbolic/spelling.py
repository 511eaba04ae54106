"""Writes SymPy's results in our spelling, which the tools can read again."""

from typing import Final

import sympy
from sympy.printing.str import StrPrinter

from wellposed_verifier.algebra.tools.outcomes import past_limit, undecidable
from wellposed_verifier.algebra.tools.symbolic.building import Expression, OddRoot, bounded
from wellposed_verifier.kernel.answers import read_answers
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError
from wellposed_verifier.kernel.surd import Surd

MAX_SPELLED: Final = 20_000
_WRITTEN: Final = (
    *(sympy.Symbol, sympy.Rational, type(sympy.pi), type(sympy.E), sympy.Add, sympy.Mul, sympy.Pow),
    *(sympy.sin, sympy.cos, sympy.tan, sympy.asin, sympy.acos, sympy.atan, sympy.exp, sympy.log),
    *(sympy.Abs, sympy.factorial, OddRoot),
)


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Pow(self, power: Expression, rational: bool = False) -> str:
        if power.exp.is_Rational and power.exp.p == 1 and power.exp.q > 2:
            return f"root({power.exp.q}, {self._print(power.base)})"
        return str(super()._print_Pow(power, rational))

    def _print_OddRoot(self, root: Expression) -> str:
        return f"root({self.stringify(root.args, ', ')})"

    def _print_Abs(self, absolute: Expression) -> str:
        inner = self._print(absolute.args[0])
        return f"abs({inner})" if "|" in inner else f"|{inner}|"


def spelled(value: Expression) -> str:
    """
    >>> spelled(sympy.sqrt(8) + 1), spelled(sympy.Symbol("x") ** 2 / 2), spelled(-sympy.oo)
    ('1+2*sqrt(2)', 'x^2/2', '-inf')
    """
    if value in (sympy.oo, -sympy.oo):
        return "inf" if value > 0 else "-inf"
    value = _in_our_functions(bounded(value))
    for part in sympy.preorder_traversal(value):
        if isinstance(part, sympy.CRootOf):
            raise undecidable(f"a value near {value.evalf(12)} has no exact form that is known")
        if not isinstance(part, _WRITTEN):
            raise undecidable("no result was found that is one real expression")
    text: str = _Printer().doprint(value).replace("**", "^")
    if len(text) > MAX_SPELLED:
        raise past_limit("the result", MAX_SPELLED, "characters")
    return text if value.free_symbols else _as_an_answer(text)


def _in_our_functions(value: Expression) -> Expression:
    value = value.replace(sympy.gamma, lambda z: sympy.factorial(z - 1))
    value = value.replace(sympy.cot, lambda z: sympy.cos(z) / sympy.sin(z))
    return value.rewrite([sympy.sinh, sympy.cosh, sympy.tanh], sympy.exp)


def _as_an_answer(text: str) -> str:
    """A number that the kernel can write is written as it is in a paper's answers."""
    try:
        (number,) = read_answers([text], 1)
    except (MalformedError, UndecidableError):
        return text
    return str(number) if isinstance(number, Surd) else text


def provided(conditions: list[tuple[Expression, str]]) -> str:
    written = dict.fromkeys(f"{spelled(value)} {relation} 0" for value, relation in conditions)
    return f"provided that {' and '.join(written)}" if written else ""
