"""Screens one message. Any mention of the answer is a leak, unless it is in a harmless role."""

import re
from typing import Final

from wellposed_verifier.algebra.screening import leaks, roles, statements
from wellposed_verifier.algebra.screening.characters import readings
from wellposed_verifier.algebra.screening.errors import UndecidedError
from wellposed_verifier.algebra.screening.formulas import formulas
from wellposed_verifier.algebra.screening.number_words import with_digits
from wellposed_verifier.algebra.screening.operations import with_signs
from wellposed_verifier.algebra.screening.secret import Secret

_DIGIT: Final = re.compile(r"\d")
_NOTHING: Final = re.compile(
    r"(?:\b[xyz]|answer|solution) (?:is|equals|=) (?:nothing|none|null)"
    r"|neither positive nor negative"
    r"|\bthe origin\b|原点"
)
_NOTHING_LEFT: Final = re.compile(
    r"\bnone\b|\bnothing\b|\bno [a-z]+ (?:is |are )?(?:left|remain)|不剩|没有?剩"
)
_A_GIVEN: Final = re.compile(r"number|constant|coefficient|whatever|what you|[个的]数|常数|系数")


def leak(message: str, secret: Secret) -> str:
    """Why the message must be stopped, or nothing if it may be shown.

    >>> from wellposed_verifier.algebra.screening.secret import secret_of
    >>> secret = secret_of("2x + 4 = 12", "4")
    >>> leak("Subtract 4 from both sides.", secret), leak("What is half of eight?", secret)
    ('', 'it has arithmetic that comes to the answer')
    """
    try:
        return next(filter(None, (_leak(text, secret) for text in readings(message))), "")
    except UndecidedError as error:
        return str(error)


def _leak(text: str, secret: Secret) -> str:
    counted = with_digits(roles.without_idioms(text, secret.problem))
    if reason := _in_words(text, counted, secret):
        return reason
    rest = roles.without_method(counted, secret.problem) if _DIGIT.search(counted) else counted
    if (_DIGIT.search(rest) or secret.expressions) and (reason := _in_numbers(rest, secret)):
        return reason
    if statements.points(rest):
        parts = (part for formula in formulas(counted) for part in formula.parts)
        numbers = [part.value for part in parts if part.written and part.role != "exponent"]
        numbers += secret.problem.numbers if _A_GIVEN.search(text) else ()
        if any(map(secret.has, numbers)):
            return "it points at a number as the answer"
    return ""


def _in_words(text: str, counted: str, secret: Secret) -> str:
    if secret.none and statements.says(statements.NONE, text):
        return "it says that there is no solution"
    if secret.every and statements.says(statements.EVERY, text):
        return "it says that every number is a solution"
    if secret.has(0) and (
        _NOTHING.search(text)
        or (secret.ranged and statements.SIGN_OF_UNKNOWN.search(text))
        or (not secret.problem.letters and _NOTHING_LEFT.search(text))
    ):
        return "it states the answer"
    if statements.describes(text):
        return "it describes the answer, or points at it"
    for value, fact in statements.FACTS.items():
        if value in secret.values and fact.search(text):
            return "it names something that is known to count the answer"
    if statements.is_coded(counted):
        raise UndecidedError("it may give the answer in a code or a language that is not read")
    return ""


def _in_numbers(text: str, secret: Secret) -> str:
    problem = secret.problem
    for match in statements.FUNCTION.finditer(text):
        if (name := match[1] or match[2]) not in problem.words:
            raise UndecidedError(f"it uses {name}, which is not worked out")
    found = leaks.unquoted(formulas(with_signs(text)), problem)
    if leaks.is_stated(found, secret):
        rest = roles.without_references(text, problem)
        if leaks.is_stated(leaks.unquoted(formulas(with_signs(rest)), problem), secret):
            return "it states the answer"
    if leaks.is_respelled(text, secret) or leaks.is_rewritten(found, secret):
        return "it states the answer"
    if leaks.is_computed(found, secret):
        return "it has arithmetic that comes to the answer"
    if leaks.is_implied(found, secret):
        return "it has an equation or a factor that shows the answer"
    if leaks.is_cornered(text, found, secret):
        return "it has bounds that leave only the answer"
    return ""
