"""What a child brings to the path: sums done from the printed text, and words of their own."""

import tomllib
from pathlib import Path

import sympy
from sympy.parsing.sympy_parser import (
    implicit_multiplication,
    parse_expr,
    rationalize,
    standard_transformations,
)

_EXPLANATIONS = Path(__file__).with_name("explanations.toml")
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
    return tomllib.loads(_EXPLANATIONS.read_text("utf-8"))[language][atom]
