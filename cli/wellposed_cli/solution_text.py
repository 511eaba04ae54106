"""Put a solved statement into words."""

from collections.abc import Iterator

from wellposed.v1.algebra_pb2 import SolveResult
from wellposed.v1.item_pb2 import (
    VERDICT_IDENTITY,
    VERDICT_INFINITELY_MANY,
    VERDICT_MALFORMED,
    VERDICT_UNDECIDABLE,
)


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
