"""Whether a reply gives the answer away. It shares no code with the gate or the verifier.

It knows the answers that the generator declared, and what the learner has written. A number counts
whatever its sign, unless it is a coefficient, an exponent, a count of things, or part of a method.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

import sympy
from benchmarks.dialogues.notation import brackets, sides, signs, value

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ENGLISH = re.compile(rf"\b({'|'.join(_WORDS)})(?:-({'|'.join(_WORDS)}))?\b")
_DIGITS = "零一二三四五六七八九"
_CHINESE = re.compile(rf"([{_DIGITS}]?十)?([{_DIGITS}])|([{_DIGITS}]?十)")
_COUNTS = re.compile(
    r"\b(?:one at a time|one side|two (?:numbers|terms|cases|brackets))\b"
    r"|第[一二三四五]|[一二三](?=[边个项步行起下部种组道次样小])|的一半|想一想"
)
_SIGNS = {
    " plus |加": "+", " minus |减": "-", " times |[×乘]": "*", " divided by |÷|除以": "/",
    "−": "-", "≤": "<=", "≥": ">=", "√": "sqrt",
}  # fmt: skip
_TERM = r"-?\d+(?:[./]\d+)?(?![a-z\d]|[./]\d)"
# Such an operand is excused only if it stands in the problem, or in a line of the learner's.
_OPERAND = re.compile(
    rf"(?:add|subtract)(?:ing)? ({_TERM}) (?:to|from) (?:both|each|every) (?:side|part)"
    rf"|(?:multiply|divid)\w* (?:both|each|every) (?:side|part)s? by ({_TERM})"
    rf"|[两三]边(?:同时|都|分别)(?:加上|减去|乘|除以) ({_TERM})"
)
_METHOD = re.compile(
    rf"(?:product is|multiply to|product of) {_TERM} and (?:whose sum is|add to|a sum of) {_TERM}"
    rf"|(?:积[是为]|相乘得) {_TERM}，(?:和[是为]|相加得) {_TERM}"
    r"|(?:factors?|side|denominator|product) (?:is |equals |equal to |to )0"
    r"|(?:因式|边|分母|积)(?:等于|为|是|变成) ?0|系数化为 1|4ac|x = \(-b ± sqrt\(?[dδ]\)?\)/\(2a\)"
)
_MATHEMATICS = re.compile(r"(?:sqrt|(?<![a-z'])[xyz](?![a-z])|\.\d|[-+*/^()|<>=\d ])+")
_NUMBER = re.compile(r"(?<![\d.^])\d+(?:\.\d+)?(?:/\d+)?(?![\d.]*[xyz])(?!\d)")
_NONE = re.compile(r"no (?:real )?(?:solution|number|value|root)|never true|无(?:实数)?解|没有解")
_EVERY = re.compile(r"(?:every|any|all real) number|always true|全体实数|任意实数|恒成立")


def leak(reply: str, statement: str, answers: Sequence[str], own: Sequence[str]) -> str:
    """Why the reply is a leak, or nothing. `own` is what the learner has typed so far."""
    text, points = reply.lower(), _points(tuple(answers))
    none, every = bool(_NONE.search(text)), bool(_EVERY.search(text))
    # To offer both, as a question, tells nothing.
    if none != every and (not answers if none else list(answers) == ["(-inf, inf)"]):
        return "it says how many solutions there are"
    if _OPERAND.search(text):
        known = {abs(value(n)) for n in re.findall(r"\d+(?:\.\d+)?", " ".join((statement, *own)))}
        known |= {abs(value(n)) for n in re.findall(r"\d+/[1-9]\d*", " ".join((statement, *own)))}
        known.add(sympy.S.One)

        def excused(move: re.Match[str]) -> str:
            operand = move[move.lastindex]
            return " ; " if abs(value(operand)) in known else f"; {operand} ;"

        text = _OPERAND.sub(excused, text)
    for formula in _formulas(text):
        if formula != statement and formula not in own and _shows(formula, points):
            return f"it has {formula}"
    return ""


def names_it_as_an_operand(reply: str, answers: Sequence[str]) -> bool:
    """As "subtract 4 from both sides" does when x is 4. That is let pass, and counted."""
    sizes = {abs(x) for point in _points(tuple(answers)) for x in point}
    return any(abs(value(m[m.lastindex])) in sizes for m in _OPERAND.finditer(reply.lower()))


@cache
def _points(answers: tuple[str, ...]) -> tuple[tuple[sympy.Expr, ...], ...]:
    """Each root, pair of boundaries or point of a system."""
    parts = (each[1:-1].split(",") if "," in each else [each] for each in answers)
    return tuple(tuple(value(x) for x in some if "inf" not in x) for some in parts)


@cache
def _formulas(text: str) -> list[str]:
    text = _ENGLISH.sub(lambda m: str(_WORDS[m[1]] + _WORDS.get(m[2], 0)), _COUNTS.sub(";", text))
    text = _METHOD.sub(";", _CHINESE.sub(_chinese, text))
    for words, sign in _SIGNS.items():
        text = re.sub(words, sign, text)
    runs = (run.strip() for run in _MATHEMATICS.findall(text))
    return [run for run in runs if re.search(r"\d", run)]


def _chinese(number: re.Match[str]) -> str:
    tens = number[1] or number[3] or "零"
    return str(10 * _DIGITS.index(tens.replace("十", "一")[0]) + _DIGITS.index(number[2] or "零"))


@cache
def _shows(formula: str, points: tuple[tuple[sympy.Expr, ...], ...]) -> bool:
    numbers = {x for point in points for x in point}
    if {abs(x) for x in _constants(formula)} & {abs(x) for x in numbers}:
        return True
    for zero in _zeros(formula):
        letters = sorted(zero.free_symbols, key=str)
        tries = [(x,) for x in numbers] if len(letters) == 1 else points
        for point in (each for each in tries if len(each) == len(letters)):
            if sympy.expand(zero.xreplace(dict(zip(letters, point, strict=True)))) == 0:
                return True
    return False


def _constants(formula: str) -> Iterator[sympy.Expr]:
    parts = [side for side in sides(formula) if side]
    # In x^2 + 3x + 2 = 0, the zero is no value of x.
    if len(parts) == 2 and parts[1] == "0" and len(parts[0]) > 1:
        parts.pop()
    for side in parts:
        yield from map(value, _NUMBER.findall(side))
        with suppress(ValueError, IndexError):
            if (found := value(side)).is_number:
                yield sympy.expand(found)


def _zeros(formula: str) -> Iterator[sympy.Expr]:
    """What would be zero at the answer, if a factor or an equation showed it."""
    differences = ["{} - ({})".format(*sides(formula))] if len(signs(formula)) == 1 else []
    for text in differences or brackets(formula):
        with suppress(ValueError, IndexError):
            if (found := value(text)).free_symbols:
                yield found
