"""Everything that follows from a statement alone, whatever an item declares about it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .equations import Solution, is_robust, solve_equation
from .expansion import expand_difference
from .fingerprint import quadratic_fingerprint, shape_fingerprint
from .limits import Budget, UndecidableError
from .polynomial import primitive
from .tree import Statement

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

    >>> from .parser import parse_statement
    >>> analysis = analyse(parse_statement("2x^2 = 10x - 12"))
    >>> print(analysis.fingerprint, *analysis.solution.answers)
    1,-5,6 2 3
    """
    analysis = Analysis(classify(statement))
    try:
        if analysis.kind not in ("polynomial", "rational"):
            raise UndecidableError("this verifier decides only polynomial and rational equations")
        _analyse_equation(statement, analysis)
    except UndecidableError as error:
        analysis.obstacle = str(error)
    if not analysis.fingerprint:
        analysis.fingerprint = shape_fingerprint(statement)
    return analysis


def _analyse_equation(statement: Statement, analysis: Analysis) -> None:
    """Fill in the analysis stage by stage, so that a limit loses only the later stages."""
    budget = Budget()
    left, right = statement.relations[0].sides
    expansion = expand_difference(left, right, budget)
    p = primitive(expansion.numerator)
    if analysis.kind == "polynomial":
        analysis.degree = max(len(p) - 1, 1)
        if analysis.degree == 2:
            analysis.fingerprint = quadratic_fingerprint(p)
            analysis.robust = is_robust(p)
    letter = statement.letters[0] if statement.letters else ""
    analysis.solution = solve_equation(p, expansion.divisors, letter, budget)
