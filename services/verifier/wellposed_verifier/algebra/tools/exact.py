"""Has the kernel solve the equations that it can decide."""

from collections.abc import Mapping
from fractions import Fraction
from string import ascii_lowercase

from wellposed_verifier.algebra import strict
from wellposed_verifier.algebra.solving import solve
from wellposed_verifier.algebra.statements import Translation
from wellposed_verifier.algebra.strict import Strict
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.tools.formulas import Apply, Formula, Relation
from wellposed_verifier.algebra.tools.outcomes import Found, ToolError
from wellposed_verifier.kernel.answers import Interval, Point


def solve_exactly(relations: list[Relation], unknowns: list[str]) -> Found | None:
    """None if the kernel cannot decide them."""
    letters = dict(zip(unknowns, ascii_lowercase, strict=False))
    try:
        written = [_relation(relation, letters) for relation in relations]
    except UnreadableError:
        return None
    solved = solve(Translation(("; " if unknowns[1:] else " and ").join(written), letters, ()))
    if not solved.decided:
        return None
    if solved.answers is None:
        raise dependent()
    rows = [answer.values if isinstance(answer, Point) else [answer] for answer in solved.answers]
    ranges = any(isinstance(answer, Interval) for answer in solved.answers)
    return Found(
        [dict(zip(unknowns, map(str, row), strict=True)) for row in rows],
        "every number in an interval is a solution" if ranges else "",
    )


def dependent() -> ToolError:
    detail = "the equations do not fix every unknown: add one, or solve for fewer unknowns"
    return ToolError("infinitely_many", detail)


def _relation(relation: Relation, letters: Mapping[str, str]) -> str:
    left, right = _written(relation.left, letters), _written(relation.right, letters)
    if relation.sign == "≠":
        return f"|{strict.added(left, '-', right).text}| > 0"
    return f"{left.text} {relation.sign} {right.text}"


def _written(formula: Formula, letters: Mapping[str, str]) -> Strict:
    match formula:
        case Fraction(numerator=top, denominator=bottom):
            whole = Strict(str(top))
            return whole if bottom == 1 else strict.over(whole, Strict(str(bottom)))
        case str() if formula in letters:
            return Strict(letters[formula])
        case Apply("+", (first, *terms)):
            total = _written(first, letters)
            for term in terms:
                total = strict.added(total, "+", _written(term, letters))
            return total
        case Apply("*", (first, *factors)):
            total = _written(first, letters)
            for factor in factors:
                if isinstance(factor, Apply) and factor.operator == "/":
                    total = strict.over(total, _written(factor.operands[0], letters))
                else:
                    total = strict.times(total, _written(factor, letters))
            return total
        case Apply("-", (operand,)):
            return strict.negative(_written(operand, letters))
        case Apply("abs", (operand,)):
            return Strict(f"|{_written(operand, letters).text}|")
        case Apply("^", (base, exponent)):
            return strict.power(_written(base, letters), _rational(exponent))
    raise UnreadableError("the kernel has no such function, and no parameters")


def _rational(exponent: Formula) -> Fraction:
    try:
        return Fraction(strict.worked_out(_written(exponent, {}).text))
    except ValueError:
        raise UnreadableError("the kernel's exponents are rational") from None
