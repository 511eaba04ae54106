"""Whether equations or inequalities in several letters say the same."""

from itertools import cycle, pairwise, product
from typing import Final

from wellposed_verifier.algebra.grading.equality import Ask, compare_expressions, same_zeros
from wellposed_verifier.algebra.grading.readings import Conditions
from wellposed_verifier.algebra.grading.reasons import Reason
from wellposed_verifier.algebra.ratios import NotRationalError, Polynomial, Ring, cleared
from wellposed_verifier.algebra.solving import solve
from wellposed_verifier.algebra.statements import Translation
from wellposed_verifier.algebra.symbols import LETTER
from wellposed_verifier.kernel import multivariate
from wellposed_verifier.kernel.answers import Answer, Interval, same_set
from wellposed_verifier.kernel.surd import rational
from wellposed_verifier.kernel.tree import Negative, Node, Quotient, Sum, parts

# Unlikely to be where a divisor is zero.
_VALUES: Final = ("17/7", "-23/11", "3/13", "101/3", "-5/17", "-211/5")
_MOST_LETTERS: Final = 6


def compare_conditions(key: Conditions, response: Conditions, ask: Ask) -> Reason:
    letters = key.letters | response.letters
    wanted, given = _links(key), _links(response)
    same_joiner = (key.joiner == "or") == (response.joiner == "or")
    try:
        if same_joiner and (reason := _matched(wanted, given, Ring(letters))):
            return reason
    except NotRationalError:
        pass
    if _differ_on_a_line(key, response, sorted(letters)):
        return "not-equal"
    if len(wanted) == len(given) == 1 and wanted[0][1] == given[0][1]:
        (left, sign), (right, _) = wanted[0], given[0]
        for side in [right, Negative(right)] if sign == "=" else [right]:
            if (reason := compare_expressions(left, side, letters, ask)) != "not-equal":
                return reason
    return "undecided"


def is_system(conditions: Conditions) -> bool:
    signs = [sign for relation in conditions.relations for sign in relation.signs]
    return len(signs) > 1 and set(signs) == {"="} and conditions.joiner != "or"


def subject(conditions: Conditions, letter: str = "") -> tuple[str, Node] | None:
    """The letter that one relation gives in terms of the others, and what it is held against."""
    if len(conditions.relations) == 1 and len(sides := conditions.relations[0].sides) == 2:
        for lone, other in (sides, sides[::-1]):
            if isinstance(lone, str) and letter in ("", lone) and lone not in parts(other):
                return lone, other
    return None


def needs_several_letters(conditions: Conditions) -> bool:
    """Whether it is shown to be no statement about one letter, as `y = 0x + 3` is."""
    for free in conditions.letters:
        others = sorted(conditions.letters - {free})
        found = (
            _solved(conditions, dict(zip(others, cycle(_VALUES[start:]))))
            for start in range(len(_VALUES) - 1)
        )
        sets = [answers for answers in found if answers is not None]
        if all(same_set(first, second) for first, second in pairwise(sets)):
            return False
    return True


def _links(conditions: Conditions) -> list[tuple[Node, str]]:
    """Each link of each relation, as something that is `=`, `<` or `<=` to zero."""
    return [
        (Sum([b, Negative(a)] if sign[0] == ">" else [a, Negative(b)]), sign.replace(">", "<"))
        for relation in conditions.relations
        for (a, b), sign in zip(pairwise(relation.sides), relation.signs, strict=True)
    ]


def _matched(
    wanted: list[tuple[Node, str]], given: list[tuple[Node, str]], ring: Ring
) -> Reason | None:
    """Equal, if each relation is a multiple of one on the other side."""
    theirs = [(_deciding(node, sign, ring), sign) for node, sign in given]
    divisors, ring.divisors = ring.divisors, []
    ours = [(_deciding(node, sign, ring), sign) for node, sign in wanted]
    table = [
        [s == t and ring.scale(p, q) in ((1, -1) if s == "=" else (1,)) for q, t in theirs]
        for p, s in ours
    ]
    if not (all(map(any, table)) and all(map(any, zip(*table, strict=True)))):
        return None
    return "equal" if same_zeros(ring, divisors, ring.divisors) else "equal-where-defined"


def _deciding(node: Node, sign: str, ring: Ring) -> Polynomial:
    """A polynomial with the zeros of the expression, and for an inequality with its sign."""
    top, bottom, _ = ring.expand(node)
    if sign != "=":
        return ring.multiply(top, bottom)
    if top and any(bottom) and (above := cleared(top)) and (below := cleared(bottom)):
        shared = multivariate.gcd(above[0], below[0], ring.budget)
        reduced = multivariate.divide(above[0], shared, ring.budget)
        return {monomial: rational(value, 1) for monomial, value in reduced.items()}
    return top


def _differ_on_a_line(key: Conditions, response: Conditions, letters: list[str]) -> bool:
    """Fix all letters but one, and have the kernel solve both for that one."""
    divides = any(
        isinstance(part, Quotient) and not isinstance(part.divisor, int)
        for each in (key, response)
        for part in parts(*(node for node, _ in _links(each)))
    )
    for start, free in product(range(len(_VALUES)), letters[:_MOST_LETTERS]):
        values = {
            name: _VALUES[(start + place * (1 + start % 2)) % len(_VALUES)]
            for place, name in enumerate(letters)
            if name != free
        }
        wanted, given = _solved(key, values), _solved(response, values)
        if wanted is None or given is None or same_set(wanted, given):
            continue
        # A range with a hole, where a divisor is zero, is no proof of a difference.
        if not divides or not same_set(_closed(wanted), _closed(given)):
            return True
    return False


def _closed(answers: list[Answer]) -> list[Answer]:
    return [
        Interval(a.low, a.high, a.low is not None, a.high is not None)
        if isinstance(a, Interval)
        else a
        for a in answers
    ]


def _solved(conditions: Conditions, values: dict[str, str]) -> list[Answer] | None:
    letters = conditions.translation.letters
    put = {letters[name]: f"({value})" for name, value in values.items() if name in letters}
    text = LETTER.sub(lambda match: put.get(match[0], "x"), conditions.translation.strict)
    solved = solve(Translation(text.replace(";", " and"), {"x": "x"}, ()))
    return solved.answers if solved.decided else None
