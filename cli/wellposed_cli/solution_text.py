"""Put a solved statement into words."""

from collections.abc import Iterator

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
# Other kinds read well as they are named, and their operands can be seen in the lines.
_MOVES = {
    "collect": "collect like terms",
    "multiply-both-sides": "multiply by {0}",
    "multiply-and-turn-sign": "multiply by {0}, and turn the sign",
    "divide-both-sides": "divide by {0}",
    "divide-and-turn-sign": "divide by {0}, and turn the sign",
    "clear-denominators": "multiply by {0} to clear denominators",
    "cross-multiply": "cross-multiply",
    "combine-fractions": "write as one fraction",
    "group": "factor in pairs",
    "zero-product": "set each factor to zero",
    "complete-square": "add {0} to complete the square",
    "quadratic-formula": "use the formula with a = {0}, b = {1}, c = {2}",
    "raise-both-sides": "raise both sides to the power {0}",
    "remove-root": "remove the root, minding signs",
    "root-of-square": "the root of a square is an absolute value",
    "split-ranges": "remove the bars on each range",
    "check-candidates": "check in the statement",
    "intersect": "keep what fits every part",
    "unite": "join the parts",
    "no-solution": "this is never true",
    "always-true": "this is always true",
    "eliminate": "eliminate {0}",
    "substitute": "substitute {0} = {1}",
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
        moves = dict.fromkeys(_move(step.kind, list(move.operands)) for move in step.moves)
        yield f"  {line:{width}}   {'; '.join(moves)}"


def _bracketed(line: str) -> str:
    """Not everyone knows that "and" binds tighter than "or"."""
    if " or " not in line:
        return line
    return " or ".join(f"({case})" if " and " in case else case for case in line.split(" or "))


def _move(kind: str, operands: list[str]) -> str:
    if kind == "free-unknowns":
        return f"{' and '.join(operands)} can be anything"
    if kind in ("add-to-both-sides", "isolate-root"):
        (added,) = operands
        lone_negative = added[0] == "-" and " " not in added
        return f"subtract {added[1:]}" if lone_negative else f"add {added}"
    return _MOVES.get(kind, kind.replace("-", " ")).format(*operands)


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
