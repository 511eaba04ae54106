"""Put a solved statement into words."""

from collections.abc import Iterator

from wellposed.solutions.steps import moves
from wellposed.v1.algebra_pb2 import SolveResult
from wellposed.v1.explaining_pb2 import WorkedSolution, WorkedStep
from wellposed.v1.item_pb2 import (
    VERDICT_IDENTITY,
    VERDICT_INFINITELY_MANY,
    VERDICT_MALFORMED,
    VERDICT_UNDECIDABLE,
)

_CONCLUSIONS = {
    WorkedStep.CONCLUSION_NO_SOLUTION: "no solution",
    WorkedStep.CONCLUSION_EVERY_NUMBER: "all real numbers",
}


def is_decided(solved: SolveResult) -> bool:
    return solved.verdict not in (VERDICT_MALFORMED, VERDICT_UNDECIDABLE)


def solutions(solved: SolveResult) -> str:
    names, answers = solved.unknowns, list(solved.answers)
    if solved.verdict == VERDICT_INFINITELY_MANY:
        return "infinitely many solutions"
    if not answers:
        return "no solution"
    if answers == ["(-inf, inf)"]:
        return "all real numbers"
    if len(names) > 1:
        return " or ".join(f"({', '.join(names)}) = {point}" for point in answers)
    return " or ".join(
        f"{names[0]} {'in' if answer[0] in '([' and ',' in answer else '='} {answer}"
        for answer in answers
    )


def steps(worked: WorkedSolution) -> Iterator[str]:
    """Each line of the working beside the move that led to it, or why there is none."""
    if worked.obstacle:
        yield f"No steps: {worked.obstacle}."
    if not worked.steps:
        return
    lines = [_CONCLUSIONS.get(step.conclusion, _bracketed(step.line)) for step in worked.steps]
    width = max(map(len, lines))
    yield f"  {worked.start}"
    for line, step in zip(lines, worked.steps, strict=True):
        said = "".join(piece.text for piece in moves(step, "en"))
        yield f"  {line:{width}}   {'; '.join(p[:1].lower() + p[1:] for p in said.split('; '))}"


def _bracketed(line: str) -> str:
    """Not everyone knows that "and" binds tighter than "or"."""
    if " or " not in line:
        return line
    return " or ".join(f"({case})" if " and " in case else case for case in line.split(" or "))


def facts(solved: SolveResult) -> Iterator[str]:
    """The certificate, a sentence at a time."""
    certificate, name = solved.certificate, solved.unknowns[0]
    if excluded := certificate.excluded_values:
        yield f"A denominator is zero at {name} = {' and '.join(excluded)}."
    if certificate.normal_form:
        yield f"In normal form it is {certificate.normal_form}."
    if certificate.discriminant:
        yield f"The discriminant is {certificate.discriminant}."
    if certificate.determinant:
        yield f"The determinant is {certificate.determinant}."
    for root in certificate.discarded_candidates:
        yield f"{name} = {root} is extraneous: it solves the normal form, but not the statement."
    if solved.verdict == VERDICT_IDENTITY:
        yield "It holds wherever it is defined."
