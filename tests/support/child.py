"""What a child brings to the path: sums done from the printed text, and words of their own."""

from pathlib import Path

import sympy
from sympy.parsing.sympy_parser import (
    implicit_multiplication,
    parse_expr,
    rationalize,
    standard_transformations,
)

_EXPLANATIONS = Path(__file__).parents[2] / "benchmarks" / "explanations" / "tuning.txt"
_READING = (*standard_transformations, implicit_multiplication, rationalize)


def answer_to(statement):
    """Worked out here, so that no service of ours is asked for an answer."""
    zeros = []
    for equation in statement.split("; "):
        left, right = (parse_expr(side, transformations=_READING) for side in equation.split("="))
        zeros.append(sympy.numer(sympy.together(left - right)).expand())
    unknowns = sorted(set().union(*(zero.free_symbols for zero in zeros)), key=str)
    if not unknowns:
        return "no solution" if any(zeros) else "every number"
    (values,) = sympy.linsolve(zeros, unknowns)
    return ", ".join(f"{name} = {value}" for name, value in zip(unknowns, values, strict=True))


def explanation_of(atom, language="en"):
    """A model-written explanation that holds all the atom's ideas."""
    for line in _EXPLANATIONS.read_text("utf-8").splitlines():
        match [cell.strip() for cell in line.split("|")]:
            case [name, _, "*", said] if name == atom and said.isascii() == (language == "en"):
                return said
    raise LookupError(atom)
