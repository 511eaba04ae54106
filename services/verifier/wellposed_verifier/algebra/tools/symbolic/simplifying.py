"""`simplify`."""

import sympy

from wellposed_verifier.algebra.tools.formulas import Formula, names_in
from wellposed_verifier.algebra.tools.outcomes import Found
from wellposed_verifier.algebra.tools.symbolic.building import Builder, symbols
from wellposed_verifier.algebra.tools.symbolic.spelling import provided, spelled


def simplify(formula: Formula) -> Found:
    """The result is equal to the formula wherever that is defined, and the detail says where."""
    builder = Builder(symbols(names_in(formula)))
    value = builder.build(formula)
    simplest = sympy.simplify(sympy.sqrtdenest(value) if value.is_number else value)
    # SymPy likes to split an absolute value into cases, which is no simpler.
    if simplest.has(sympy.Piecewise, sympy.sign):
        simplest = value
    return Found(spelled(simplest), provided(builder.conditions))
