"""Everything that follows from a statement alone, whatever an item declares about it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .answers import Interval, Point
from .conjugates import critical_polynomials, in_one_letter, normal_form
from .equations import Solution, is_robust, solve_equation
from .evaluation import evaluate
from .expansion import expand_difference
from .fingerprint import quadratic_fingerprint, shape_fingerprint
from .limits import Budget, MalformedError, UndecidableError, UndefinedError
from .multivariate import coefficients
from .number_line import holds, solve_by_testing
from .polynomial import Polynomial, primitive, spell
from .real import Real, in_order, is_written, sign
from .roots import discriminant, real_roots
from .surd import Surd
from .systems import solve_small_system, solve_system
from .tower import Tower
from .tree import Absolute, Root, Statement, divisors, holds_letter, parts

Kind: TypeAlias = Literal["polynomial", "rational", "radical", "absolute", "inequality", "system"]


@dataclass(slots=True)
class Analysis:
    """What the kernel found. Either there is a `solution`, or `obstacle` says why not."""

    kind: Kind | None
    degree: int | None = None
    """Of a polynomial equation, if it was found. It is 1 where the unknown cancels."""
    fingerprint: str = ""
    robust: bool = True
    solution: Solution | None = None
    obstacle: str = ""


def classify(statement: Statement) -> Kind | None:
    """Tell a statement's kind from how it is written. Some statements are of no kind.

    >>> from .parser import parse_statement
    >>> [classify(parse_statement(text)) for text in ("x/2 = 1", "x/x = 1", "x + y = 1")]
    ['polynomial', 'rational', None]
    """
    relations = statement.relations
    equations = 0
    for relation in relations:
        equations += relation.signs[0] == "="
    if len(statement.letters) > 1:
        return "system" if equations == len(relations) > 1 and statement.joiner != "or" else None
    if not equations:
        return "inequality"
    if len(relations) > 1:
        return None
    if not statement.places:
        return "polynomial"
    if "root" in statement.places:
        return "radical"
    return "absolute" if "bars" in statement.places else "rational"


def analyse(statement: Statement) -> Analysis:
    """Classify, fingerprint and solve. Raises `MalformedError` if the statement divides by zero.

    A statement in one letter is solved even if it is of no kind, as "x = 1 or x > 2" is. A system
    with infinitely many solutions has `solution.dependent` set, and no answers.

    >>> from .parser import parse_statement
    >>> analysis = analyse(parse_statement("2x^2 = 10x - 12"))
    >>> print(analysis.fingerprint, *analysis.solution.answers)
    1,-5,6 2 3
    """
    analysis = Analysis(classify(statement))
    try:
        if analysis.kind in ("polynomial", "rational") and not statement.constant_roots:
            analysis.solution = _solve_plain_equation(statement, analysis)
        else:
            analysis.solution = _if_written(_solve_any(statement, analysis))
    except UndecidableError as error:
        analysis.obstacle = str(error)
    if not analysis.fingerprint:
        analysis.fingerprint = shape_fingerprint(statement)
    return analysis


def analyse_quadratic(p: Polynomial, letter: str) -> Analysis:
    """Do as `analyse` does, for p = 0, where p has degree 2."""
    p = primitive(p)
    analysis = Analysis("polynomial", 2, quadratic_fingerprint(p), is_robust(p))
    try:
        analysis.solution = solve_equation(p, [], letter, Budget())
    except UndecidableError as error:
        analysis.obstacle = str(error)
    return analysis


def _solve_plain_equation(statement: Statement, analysis: Analysis) -> Solution:
    """Fill in the analysis stage by stage, so that a limit loses only the later stages."""
    budget = Budget()
    left, right = statement.relations[0].sides
    numerator, nonzero = expand_difference(left, right, budget)
    p = primitive(numerator)
    if analysis.kind == "polynomial":
        analysis.degree = max(len(p) - 1, 1)
        if analysis.degree == 2:
            analysis.fingerprint = quadratic_fingerprint(p)
            analysis.robust = is_robust(p)
    letter = statement.letters[0] if statement.letters else ""
    solution = solve_equation(p, nonzero, letter, budget)
    # The usual item has degree 1 or 2, whose roots can always be written.
    return solution if 1 < len(p) < 4 else _if_written(solution)


def _solve_any(statement: Statement, analysis: Analysis) -> Solution:
    budget = Budget()
    if analysis.kind == "system" and (solution := solve_small_system(statement)):
        return solution
    _check_divisors(statement, budget)
    if analysis.kind == "system":
        return solve_system(statement, budget)
    if len(statement.letters) > 1:
        raise UndecidableError("several unknowns are decided only in a system of equations")
    if analysis.kind in (None, "inequality") or "bars" in statement.places:
        return solve_by_testing(statement, budget)
    return _solve_equation_with_roots(statement, analysis, budget)


def _solve_equation_with_roots(
    statement: Statement, analysis: Analysis, budget: Budget
) -> Solution:
    """The solutions come from testing. The normal form tells what a pupil would have to discard."""
    left, right = statement.relations[0].sides
    tower = Tower(statement.letters, budget)
    try:
        form = normal_form(tower.difference(left, right)[0], tower)
    except UndefinedError:
        return solve_by_testing(statement, budget)
    if not statement.constant_roots:
        return _test_normal_form(statement, in_one_letter(form), budget)

    # Roots can hide a coefficient that is zero, as in sqrt(2)^2 - 2.
    degrees = [n for n, c in enumerate(coefficients(form, 0)) if sign(tower.value(c), budget)]
    if analysis.kind == "polynomial":
        analysis.degree = max([1, *degrees])
    solution = solve_by_testing(statement, budget)
    if degrees and analysis.kind != "polynomial":
        candidates = [
            x
            for p in critical_polynomials(form, tower.radicals, budget)
            for x in real_roots(p, budget)
            if not sign(tower.value(form, x), budget)
        ]
        solution.discarded = [
            x for x in in_order(candidates, budget) if not holds(statement, x, budget)
        ]
    return solution


def _test_normal_form(statement: Statement, p: Polynomial, budget: Budget) -> Solution:
    solution = Solution([], False, f"{spell(p, statement.letters[0])} = 0")
    if len(p) == 3:
        solution.discriminant = discriminant(p)
    for x in real_roots(p, budget):
        if holds(statement, x, budget):
            solution.answers.append(x)
        else:
            solution.discarded.append(x)
    # Every solution is a candidate, unless p is zero or lost a factor to a divisor. The number
    # line is also the better at writing a solution that is no surd.
    if not p or "divisor" in statement.places or Real in map(type, solution.answers):
        tested = solve_by_testing(statement, budget)
        solution.answers, solution.excluded = tested.answers, tested.excluded
        solution.identity = tested.identity
    return solution


def _check_divisors(statement: Statement, budget: Budget) -> None:
    for divisor in divisors(statement):
        try:
            if not holds_letter(divisor):
                zero = not sign(evaluate(divisor, None, budget), budget)
            else:
                plain = not any(isinstance(part, (Root, Absolute)) for part in parts(divisor))
                zero = plain and not Tower(statement.letters, budget).expand(divisor)[0]
        except UndefinedError:
            continue  # If a divisor inside this one is to blame, its turn will come.
        if zero:
            raise MalformedError("the statement divides by zero")


def _if_written(solution: Solution) -> Solution:
    for answer in solution.answers:
        if isinstance(answer, (Surd, Point)):
            continue
        for x in (answer.low, answer.high) if isinstance(answer, Interval) else (answer,):
            if x is not None and not is_written(x):
                raise UndecidableError("this verifier cannot write a solution with roots")
    return solution
