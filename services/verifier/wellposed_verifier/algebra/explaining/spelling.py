"""Writes trees, numbers and solution sets in the kernel's grammar, as a teacher would."""

from collections.abc import Sequence
from typing import assert_never

from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.answers import Answer, Interval, Point
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.surd import Surd


def read(expression: str) -> tree.Node:
    return parse_statement(f"{expression} = 0").relations[0].sides[0]


def spell(node: tree.Node) -> str:
    """The text that parses as this tree.

    >>> spell(read("-2(x-1)^2+|x|/3"))
    '-2(x - 1)^2 + |x|/3'
    """
    match node:
        case int() | str():
            return str(node)
        case tree.Decimal(whole, places):
            return f"{whole}.{places}"
        case tree.Sum(terms):
            return spell_sum([spell(term) for term in terms])
        case tree.Negative(operand):
            return f"-{spell(operand)}"
        case tree.Product(factors, starred):
            texts = [spell(factor) for factor in factors]
            return "*".join(texts) if starred else spell_product(texts)
        case tree.Quotient(dividend, divisor):
            return f"{spell(dividend)}/{spell(divisor)}"
        case tree.Power(base, exponent):
            return f"{spell(base)}^{exponent}"
        case tree.Brackets(inner):
            return f"({spell(inner)})"
        case tree.Absolute(inner):
            return f"|{spell(inner)}|"
        case tree.Root(inner, index):
            return f"sqrt({spell(inner)})" if index == 2 else f"root({index}, {spell(inner)})"
        case _:
            assert_never(node)


def spell_sum(terms: Sequence[str]) -> str:
    rest = (f" - {term[1:]}" if term[0] == "-" else f" + {term}" for term in terms[1:])
    return terms[0] + "".join(rest) if terms else "0"


def spell_product(factors: Sequence[str]) -> str:
    """Factors side by side, with a star only where the grammar needs one."""
    text = factors[0]
    for factor in factors[1:]:
        clash = text[-1] == "|" or (text[-1].isalpha() and factor[0].isalpha())
        text += f"*{factor}" if clash else factor
    return text


def spell_relation(sides: Sequence[str], signs: Sequence[str]) -> str:
    return sides[0] + "".join(f" {a} {b}" for a, b in zip(signs, sides[1:], strict=True))


def spell_number(x: Number, decimal: bool = False) -> str:
    """Spell a number, as a decimal if that is asked for and one is exact.

    >>> spell_number(Surd(-7, 2, 5, 3)), spell_number(Surd(-1, 0, 1, 8), True)
    ('(-7 + 2sqrt(5))/3', '-0.125')
    """
    if not isinstance(x, Surd):
        return spell(read(str(x)))
    if decimal and not x.b and x.c > 1 and not 10 ** x.c.bit_length() % x.c:
        places = x.c.bit_length()
        digits = str(abs(x.a) * 10**places // x.c).zfill(places + 1)
        return f"{'-' * (x.a < 0)}{digits[:-places]}.{digits[-places:].rstrip('0')}"
    terms = [str(x.a)] if x.a else []
    if x.b:
        terms.append(f"{'-' * (x.b < 0)}{abs(x.b) if abs(x.b) > 1 else ''}sqrt({x.d})")
    top = spell_sum(terms)
    if x.c == 1:
        return top
    return f"({top})/{x.c}" if len(terms) > 1 else f"{top}/{x.c}"


def spell_set(answers: Sequence[Answer], letters: Sequence[str], decimal: bool) -> str:
    """A solution set as the last line of a solution, such as `x < 1 or 2 <= x < 3`."""
    return " or ".join(_spell_answer(answer, letters, decimal) for answer in answers) or NEVER


def _spell_answer(answer: Answer, letters: Sequence[str], decimal: bool) -> str:
    if not isinstance(answer, Interval):
        values = answer.values if isinstance(answer, Point) else (answer,)
        pairs = zip(letters, values, strict=True)
        return "; ".join(f"{letter} = {spell_number(x, decimal)}" for letter, x in pairs)
    low, high = (x and spell_number(x, decimal) for x in (answer.low, answer.high))
    if high is None:
        return ALWAYS if low is None else f"{letters[0]} >{'=' * answer.low_closed} {low}"
    below = f"{letters[0]} <{'=' * answer.high_closed} {high}"
    return below if low is None else f"{low} <{'=' * answer.low_closed} {below}"
