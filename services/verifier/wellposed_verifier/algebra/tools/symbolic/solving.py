"""`solve_equations`, where the kernel cannot decide.

SymPy only proposes candidates, by methods that leave none out. Each is then put into the
equations as they were written, which also checks their domain.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from typing import Final

import sympy
from sympy.solvers.solveset import NonlinearError

from wellposed_verifier.algebra.tools.exact import dependent
from wellposed_verifier.algebra.tools.formulas import Apply, Formula, Relation, names_in, sides
from wellposed_verifier.algebra.tools.outcomes import Found, ToolError, past_limit, undecidable
from wellposed_verifier.algebra.tools.symbolic.building import Builder, Expression, sign_of, symbols
from wellposed_verifier.algebra.tools.symbolic.spelling import provided, spelled

MAX_CANDIDATES: Final = 1_000
_SIGNS: Final = {"=": (0,), "≠": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class _NotAlgebraicError(Exception):
    pass


def solve(relations: list[Relation], unknowns: list[str]) -> Found:
    builder = Builder(symbols(names_in(*sides(relations))))
    letters = [builder.values[name] for name in unknowns]
    gaps = [builder.build(r.left) - builder.build(r.right) for r in relations]
    equations = [gap for gap, r in zip(gaps, relations, strict=True) if r.sign == "="]
    if not equations:
        raise undecidable("inequalities alone are solved only if algebraic, and in one unknown")
    everywhere = not any(value.has(*letters) for value, _ in builder.conditions)
    if everywhere and equations == gaps and (found := _linear(equations, letters, builder)):
        return found
    if others := [name for name in builder.values if name not in unknowns]:
        raise undecidable(
            f"the solutions depend on {others[0]}, which is not in vars; that is "
            "solved only for linear equations, as many as there are unknowns"
        )
    try:
        choices = _algebraic(relations, builder.values, letters)
    except _NotAlgebraicError:
        choices = [_transcendental(equations, letters)]
    if math.prod(map(len, choices)) > MAX_CANDIDATES:
        raise past_limit("the system", MAX_CANDIDATES, "candidate solutions")
    points = [dict(zip(unknowns, values, strict=True)) for values in product(*choices)]
    solutions = [point for point in points if _holds(relations, point)]
    return Found([{name: spelled(value) for name, value in s.items()} for s in solutions])


def _holds(relations: list[Relation], point: dict[str, Expression]) -> bool:
    build = Builder(point).build
    try:
        return all(sign_of(build(r.left) - build(r.right)) in _SIGNS[r.sign] for r in relations)
    except ToolError as error:
        if error.code == "undefined":
            return False
        raise


def _linear(
    equations: list[Expression], letters: list[Expression], builder: Builder
) -> Found | None:
    try:
        matrix, constants = sympy.linear_eq_to_matrix([e.expand() for e in equations], letters)
    except NonlinearError:
        return None
    if matrix.is_square and (sign := sign_of(determinant := matrix.det())) != 0:
        values = (matrix.adjugate() * constants / determinant).applyfunc(sympy.simplify)
        solution = {x.name: spelled(value) for x, value in zip(letters, values, strict=True)}
        needed = [(determinant, "!=")] if sign is None else []
        return Found([solution], provided(builder.conditions + needed))
    whole = matrix.row_join(constants)
    if whole.free_symbols:
        return None
    rank, whole_rank = (m.rank(iszerofunc=lambda v: sign_of(v) == 0) for m in (matrix, whole))
    if rank < whole_rank:
        return Found([])
    if rank < len(letters):
        raise dependent()
    return None


def _algebraic(
    relations: list[Relation], values: Mapping[str, Expression], letters: list[Expression]
) -> list[list[Expression]]:
    """For each unknown, the real roots of a polynomial in it alone that the equations imply."""
    system = _Polynomials(values)
    gaps = [system.of(r.left) - system.of(r.right) for r in relations if r.sign == "="]
    choices = []
    for letter in letters:
        order = [*system.extras, *(other for other in letters if other != letter), letter]
        basis = sympy.groebner(gaps + system.definitions, *order, order="grevlex", domain="QQ")
        if basis.exprs == [1]:
            return [[]]
        if not basis.is_zero_dimensional:
            raise undecidable("the equations may have infinitely many solutions")
        choices.append(_real_roots(sympy.Poly(basis.fglm("lex").exprs[-1], letter)))
    return choices


class _Polynomials:
    """Gives each quotient, root and absolute value a letter, and a polynomial that defines it."""

    def __init__(self, values: Mapping[str, Expression]) -> None:
        self.values = values
        self.named: dict[tuple[Expression, int], Expression] = {}
        self.definitions: list[Expression] = []

    @property
    def extras(self) -> list[Expression]:
        return list(self.named.values())

    def of(self, formula: Formula) -> Expression:
        match formula:
            case Fraction() | str():
                return Builder(self.values).build(formula)
            case Apply("+", terms):
                return sympy.Add(*map(self.of, terms))
            case Apply("*", factors):
                return sympy.Mul(*map(self.of, factors))
            case Apply("-", (operand,)):
                return -self.of(operand)
            case Apply("/", (operand,)):
                return self.root(self.of(operand), -1)
            case Apply("abs", (operand,)):
                return self.root(self.of(operand) ** 2, 2)
            case Apply("^", (base, exponent)):
                if (power := Builder(self.values).build(exponent)).is_Rational:
                    root = self.root(self.of(base), power.q)
                    return (self.root(root, -1) if power < 0 else root) ** abs(power.p)
        raise _NotAlgebraicError

    def root(self, value: Expression, index: int) -> Expression:
        if index == 1 or (index == -1 and value.is_Rational):
            return value**index
        if (value, index) not in self.named:
            letter = self.named[value, index] = sympy.Dummy()
            self.definitions.append(letter * value - 1 if index == -1 else letter**index - value)
        return self.named[value, index]


def _real_roots(polynomial: Expression) -> list[Expression]:
    found: list[Expression] = []
    for factor, _ in polynomial.factor_list()[1]:
        isolated = factor.real_roots()
        # The formulas for cubics and quartics pass through complex numbers, and help nobody.
        closed = sympy.roots(factor, cubics=False, quartics=False) if isolated else []
        real = [sympy.sqrtdenest(root) for root in closed if root.is_real and not root.has(sympy.I)]
        found += real if len(real) == len(isolated) else isolated
    return _in_order(found)


def _transcendental(equations: list[Expression], letters: list[Expression]) -> list[Expression]:
    if len(letters) > 1:
        raise undecidable("a system is solved only if it is linear or algebraic")
    # SymPy takes a varying base to be positive, and would miss x = -2 in x^x = 1/4.
    if any(p.base.has(*letters) and not p.exp.is_Rational for p in equations[0].atoms(sympy.Pow)):
        raise undecidable("a power of the unknown is solved only if its exponent is rational")
    found = sympy.solveset(equations[0], letters[0], sympy.S.Reals)
    if found is sympy.S.EmptySet:
        return []
    if not isinstance(found, sympy.FiniteSet):
        raise undecidable("no finite list could be shown to hold all the solutions")
    return _in_order([sympy.simplify(value) for value in found if value.is_real is not False])


def _in_order(values: list[Expression]) -> list[Expression]:
    return sorted(set(values), key=lambda value: value.evalf(50))
