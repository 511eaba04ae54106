"""Judges an item: holds what it declares against what its statement really is."""

from collections.abc import Container
from dataclasses import dataclass
from string import ascii_letters
from typing import Final, Literal, TypeAlias

from .analysis import Analysis, analyse, analyse_quadratic
from .answers import read_answers, same_set
from .equations import Solution
from .limits import MAX_ANSWERS, MalformedError, UndecidableError
from .parser import parse_statement
from .standard_form import read_quadratic
from .surd import Surd

Verdict: TypeAlias = Literal[
    "malformed",
    "not-linear",
    "not-quadratic",
    "wrong-family",
    "undecidable",
    "identity",
    "infinitely-many",
    "extraneous-root",
    "no-real-roots",
    "no-solution",
    "double-root",
    "irrational-roots",
    "answer-mismatch",
    "well-posed",
]
_Finding: TypeAlias = tuple[Verdict, str]

_BY_DEGREE: Final[dict[str, tuple[int, Verdict]]] = {
    "linear": (1, "not-linear"),
    "quadratic": (2, "not-quadratic"),
}


@dataclass(slots=True)
class Judgement:
    """A verdict and its reason, with all that is known of the statement, whatever the verdict."""

    verdict: Verdict
    detail: str
    answers: list[str]
    analysis: Analysis


def judge(
    statement: str, unknowns: list[str], answers: list[str], family: str, allow: Container[str]
) -> Judgement:
    """Return the first verdict that applies and is not in `allow`.

    >>> judge("x^2 - 5x + 6 = 0", ["x"], ["3", "4/2"], "quadratic", []).verdict
    'well-posed'
    >>> judge("(x - 4)/(x - 4) = 2", ["x"], ["4"], "rational", []).detail
    'clearing denominators gives 4, where the statement is not defined'
    """
    if quadratic := read_quadratic(statement):
        letter, p = quadratic
        letters, analysis = [letter], analyse_quadratic(p, letter)
    else:
        try:
            parsed = parse_statement(statement)
            letters, analysis = parsed.letters, analyse(parsed)
        except MalformedError as error:
            return Judgement("malformed", str(error), [], Analysis(None))
    solution = analysis.solution
    found = [str(answer) for answer in solution.answers] if solution else []

    matches, obstacle = False, analysis.obstacle
    try:
        _check_unknowns(unknowns, letters)
        matches = _matches(answers, len(unknowns), solution, found)
    except MalformedError as error:
        return Judgement("malformed", str(error), found, analysis)
    except UndecidableError as refusal:
        obstacle = obstacle or str(refusal)

    finding = _wrong_family(analysis, family)
    if finding is None:
        if solution is None or obstacle:
            finding = "undecidable", obstacle
        else:
            finding = _oddity(solution, family, allow)
    if finding is None and not matches:
        finding = "answer-mismatch", f"the solution set is {{{', '.join(found)}}}"
    verdict, detail = finding or ("well-posed", "")
    return Judgement(verdict, detail, found, analysis)


def _check_unknowns(unknowns: list[str], letters: list[str]) -> None:
    if letters:
        if unknowns != letters:
            raise MalformedError(f"the unknowns must be the statement's: {', '.join(letters)}")
    # A template can lose its unknown: 0x + 3 = 3 is printed as 3 = 3.
    elif len(unknowns) != 1 or len(unknowns[0]) != 1 or unknowns[0] not in ascii_letters:
        raise MalformedError("the unknowns must be one letter")


def _matches(texts: list[str], unknowns: int, solution: Solution | None, found: list[str]) -> bool:
    if len(texts) > MAX_ANSWERS:
        raise MalformedError(f"the item is past the limit of {MAX_ANSWERS} answers")
    # Equal spellings are equal values, so the usual item's answers need not be read.
    if solution and (texts == found or set(texts) == set(found)):
        return True
    declared = read_answers(texts, unknowns)
    return solution is not None and same_set(declared, solution.answers)


def _wrong_family(analysis: Analysis, family: str) -> _Finding | None:
    if analysis.kind == "polynomial" and family in _BY_DEGREE:
        degree, verdict = _BY_DEGREE[family]
        if analysis.degree is None or analysis.degree == degree:
            return None
        actual = "is linear" if analysis.degree == 1 else f"has degree {analysis.degree}"
        return verdict, f"once its terms are collected, the equation {actual}"
    if analysis.kind == family:
        return None
    return "wrong-family", f"the statement's family is {analysis.kind or 'none'}, not {family}"


def _oddity(solution: Solution, family: str, allow: Container[str]) -> _Finding | None:
    """Find the first of the verdicts that an author can waive."""
    if solution.identity and "identity" not in allow:
        return "identity", "the statement holds wherever it is defined"
    if solution.dependent:
        return "infinitely-many", "the equations do not fix every unknown"
    if solution.discarded and "extraneous-root" not in allow:
        roots = " and ".join(str(root) for root in solution.discarded)
        detail = f"clearing denominators gives {roots}, where the statement is not defined"
        if family == "radical":
            detail = f"clearing roots gives {roots}, where the statement does not hold"
        return "extraneous-root", detail
    if family != "quadratic":
        if not solution.answers and "no-solution" not in allow:
            return "no-solution", "no real number satisfies the statement"
        return None
    if not solution.answers and "no-real-roots" not in allow:
        return "no-real-roots", f"the discriminant is {solution.discriminant or 'negative'}"
    if len(solution.answers) == 1 and "double-root" not in allow:
        return "double-root", f"both roots are {solution.answers[0]}"
    for answer in solution.answers:
        if (not isinstance(answer, Surd) or answer.b) and "irrational-roots" not in allow:
            if solution.discriminant is None:
                return "irrational-roots", f"the root {answer} is irrational"
            return "irrational-roots", f"the discriminant, {solution.discriminant}, is not a square"
    return None
