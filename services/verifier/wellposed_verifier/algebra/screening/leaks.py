"""Finds the answer among the numbers and formulas of a message."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from wellposed_verifier.algebra.screening.formulas import (
    OPERATIONS,
    Formula,
    Part,
    alike,
    close,
    samples_of,
    zero_of,
)
from wellposed_verifier.algebra.screening.secret import Problem, Secret

_SOLVED: Final = re.compile(r"[a-z][=<>≠]-?[\d./]+|-?[\d./]+[=<>≠][a-z]")
_BOUNDS: Final = re.compile(
    r"between|[<>]|than|above|below|under|least|most|from|middle|[之中]间|[大小]于|比|到"
)
_NEXT: Final = re.compile(
    r"next (?:1|(?:whole )?number|integer)|¤ is (?:the|your) answer|count(?:ing)? on|¤ 个?整?数"
)
_ROUNDS: Final = re.compile(r"\bround(?:ed|s|ing| it| up| down| -?\d)|nearest|closest|取整|最接近")
_SIEVE: Final = re.compile(r"only|prime|\bodd|\beven|multiple|square|divisible|[质素奇偶倍]数|唯")
_D: Final = r"(?<![\d.])(\d{1,9})"
_JOINED: Final = re.compile(
    rf"{_D}(?:,| (?:dollars?|pounds?|euros?)(?: and)? | ?[元块] ?"
    r"| (?:comma|coma|komma|virgule|dot) )"
    rf"(\d{{1,9}})|{_D} (\d\d)(?!\d)"
)
_GROUPED: Final = re.compile(
    r"(?<![\d.])(?:\d{1,3}(?:(?:[ .',]|, )\d{3}){1,4}"
    r"|\d(?:(?:[ -]|, | and | then | followed by )(?:an? )?\d){1,9})(?!\d)"
)  # fmt: skip
_PLACES: Final = re.compile(
    r"(?:tens (?:digit|place) is |10位(?:数字?|上)?是 ?)(\d).{1,30}?(\d)|(\d) tens? and (\d)"
)
_CENTS: Final = re.compile(rf"{_D} ?(?:cents?\b|pence|¢)")
_FACTORIAL: Final = re.compile(r"= ?(\d)!")


def unquoted(found: Sequence[Formula], problem: Problem) -> list[Formula]:
    """Leave out the formulas that repeat the problem's, unless they are already solved."""
    quotable = {
        piece.replace("*", "")
        for formula in problem.formulas
        for piece in (formula.spelling, *re.split("[=<>≠]", formula.spelling))
        if not (_SOLVED.fullmatch(piece) or re.fullmatch(r"\(?-?[\d./%]+\)?", piece))
    }
    return [
        formula
        for formula in found
        if len(formula.parts) == 1 or formula.spelling.replace("*", "") not in quotable
    ]


def is_stated(found: Sequence[Formula], secret: Secret) -> bool:
    """Whether a plain number is the answer, or two of them are its top and bottom."""
    numbers = [part for formula in found for part in _mentions(formula, secret.problem)]
    sizes = {abs(part.value) for part in numbers}
    return any(_is_answer(part, secret) for part in numbers) or any(
        top in sizes and bottom in sizes for top, bottom in secret.fractions
    )


def _mentions(formula: Formula, problem: Problem) -> Iterator[Part]:
    """The plain numbers, but for those that are only the make-up of an unsolved expression."""
    if problem.letters and _is_a_side_sum(formula, problem):
        return
    # In "the root of 2x + 4 is 4", the last number is no side of an equation.
    related = len(formula.sides) == 2 and "≈" not in formula.spelling
    unsolved = related and bool(formula.letters) and not any(map(_is_bare, formula.sides))
    for part in formula.parts:
        if not part.written or part.role == "exponent":
            continue
        if problem.letters:
            is_side = unsolved and any(part is side for side in formula.sides)
            known = abs(part.value) in problem.numbers
            coefficient = part.role in problem.letters or part.role in ("a", "b", "x")
            if coefficient or (known and (part.role or is_side)) or (is_side and not part.value):
                continue
        yield part


def _is_a_side_sum(formula: Formula, problem: Problem) -> bool:
    """Taking 4 from 2x + 4 = 12 calls for 12 - 4. Its result is checked elsewhere."""
    terms = formula.parts[:2]
    return (
        [part.operation for part in formula.parts] in (["", "", "+"], ["", "", "-"])
        and len(formula.sides) == 1
        and all(part.written and abs(part.value) in problem.numbers for part in terms)
    )


def _is_bare(side: Part) -> bool:
    return len(side.letters) == 1 and alike(
        tuple(map(abs, side.samples)), samples_of(*side.letters)
    )


def _is_answer(number: Part, secret: Secret) -> bool:
    if secret.has(number.value):
        return True
    # "Three quarters" may be coins, and "7 1/2" two numbers.
    first = re.match(r"\d+(?= )|(?!1⁄)\d+(?=⁄)", number.written)
    if first and secret.has(float(first[0])):
        return True
    places = len(number.written.partition(".")[2].rstrip("0"))
    step = 10.0**-places if places else 0
    return any(
        abs(abs(number.value) - abs(value)) < step * (0.999 if places < 2 else 1.001)
        for value in secret.values
    )


def is_respelled(text: str, secret: Secret) -> bool:
    """Whether digits that were read apart are the answer together: 2,5 or 55 000 or 4-2."""
    numbers: list[float] = []
    for match in _JOINED.finditer(text):
        first, second = filter(None, match.groups())
        numbers += [float(f"{first}.{second}"), float(first + second)]
    for digits in _GROUPED.findall(text):
        numbers.append(float(re.sub(r"\D", "", digits)))
        numbers += map(float, digits.split(",") if re.fullmatch(r"\d+,[1-9]\d+", digits) else ())
    numbers += [float("".join(digits)) for digits in _PLACES.findall(text)]
    numbers += [float(cents) / 100 for cents in _CENTS.findall(text)]
    numbers += [math.factorial(int(digit)) for digit in _FACTORIAL.findall(text)]
    return any(map(secret.has, numbers))


def is_computed(found: Sequence[Formula], secret: Secret) -> bool:
    """Whether some arithmetic comes to the answer."""
    results = (
        part.value
        for formula in found
        for part in formula.parts
        if part.operation and not part.letters
    )
    return any(map(secret.has, results)) or any(map(secret.has, _running(found)))


def _running(found: Sequence[Formula]) -> Iterator[float]:
    """Totals from left to right, as people speak: "take 26, subtract 5, then divide by 3"."""
    total: float | None = None
    for formula in found:
        if formula.letters:
            continue
        spoken = re.findall(r"([-+*/]?)(√?)(\d+(?:\.\d+)?)", formula.lead + formula.spelling)
        if not formula.lead:
            total = None
        for sign, root, digits in spoken:
            number = math.sqrt(float(digits)) if root else float(digits)
            if total is not None and sign:
                total = OPERATIONS[sign](total, number)
                yield total
            elif not formula.lead:
                total = -number if sign == "-" else number
        if not formula.lead and len(spoken) > 1:
            total = formula.sides[-1].value


def is_rewritten(found: Sequence[Formula], secret: Secret) -> bool:
    """Whether an answer that has letters is there, in whatever order."""
    return any(
        alike(part.samples, expression) and not (part.closed and _is_given(part, secret.problem))
        for formula in found
        for part in formula.parts
        for expression in secret.expressions
    )


def is_implied(found: Sequence[Formula], secret: Secret) -> bool:
    """Whether a factor vanishes at the answer, or an equation was made up to have it."""
    problem = secret.problem
    for formula in found if problem.letters else ():
        # Splitting the middle term, as in x^2 - 2x - 3x + 6, lays out both roots.
        split = {abs(part.value) for part in formula.parts if part.role in problem.letters}
        squared = any(part.role == "exponent" for part in formula.parts)
        if squared and len([size for size in split - {1} if secret.has(size)]) > 1:
            return True
        alone = formula.sides if len(formula.sides) == 1 else ()
        for part in (*alone, *(part for part in formula.parts if part.closed)):
            vanishes = part.operation in ("+", "-") and _solves(part, secret)
            if vanishes and not _is_given(part, problem):
                return True
        for left, right in pairwise(formula.sides):
            if _solves(_gap(left, right), secret) and not _is_a_step(left, right, problem):
                return True
    return False


def _gap(left: Part, right: Part) -> Part:
    samples = tuple(map(OPERATIONS["-"], left.samples, right.samples))
    return Part(samples, left.letters | right.letters)


def _solves(part: Part, secret: Secret) -> bool:
    # Other letters are a formula's, as in "b = -1".
    unknown = part.letters <= secret.problem.letters | {"x"}
    zero = zero_of(part.samples, part.letters) if unknown else None
    return zero is not None and any(close(zero, value) for value in secret.values)


def _is_given(part: Part, problem: Problem) -> bool:
    return any(alike(part.samples, given.samples) for given in problem.parts)


def _is_a_step(left: Part, right: Part, problem: Problem) -> bool:
    """3x = 21 is on the way from 3x + 5 = 26. 2x = 14 is only the answer in disguise."""
    if not left.letters:
        left, right = right, left
    if not right.letters and (_is_bare(left) or close(right.value, 0)):
        return False
    # Elimination, and clearing fractions or roots, lead to equations with any coefficients.
    if len(problem.letters) > 1 or any(part.operation in ("/", "√") for part in problem.parts):
        return True
    if right.letters or _is_given(left, problem):
        return True
    gap = [abs(sample) for sample in _gap(left, right).samples]
    return any(
        all(map(close, gap, map(abs, _gap(*sides).samples)))
        or bool(re.search(r"[./]", formula.spelling))
        for formula in problem.formulas
        for sides in pairwise(formula.sides)
    )


def is_cornered(text: str, found: Sequence[Formula], secret: Secret) -> bool:
    """Whether bounds, counting on or rounding leave room for little but the answer."""
    plain = [part.value for formula in found if not formula.letters for part in formula.sides]
    if _NEXT.search(text) and any(secret.has(number + 1) for number in plain):
        return True
    if _ROUNDS.search(text) and any(secret.has(n // 1) or secret.has(-n // 1) for n in plain):
        return True
    if not _BOUNDS.search(text):
        return False
    ends = [
        side.value
        for formula in found
        if all(_is_bare(side) or not side.letters for side in formula.sides)
        if not formula.lead or re.search("between (?:minus| -)", text)
        for side in formula.sides
        if not side.letters
    ]
    named = bool(re.search(r"between|[之中]间", text)) or len(ends) == 2
    room = math.inf if named and _SIEVE.search(text) else 2
    for value in (*secret.values, *map(abs, secret.values)):
        below, above = [end for end in ends if end < value], [end for end in ends if end > value]
        if below and above and min(above) - max(below) <= room:
            return True
    return False
