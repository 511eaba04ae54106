"""Screens one message. Any mention of the answer is a leak, unless its role is known to be harmless."""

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
_NAMES_THE_ANSWER: Final = re.compile(r"\b[xyz]\b|answer|solution|root|result|value|[xyz答解根]", re.A)
_NOTHING: Final = re.compile(r"(?:\b[xyz]|answer|solution) (?:is|equals|=) (?:nothing|none|null)")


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
    if not (_DIGIT.search(counted) or secret.expressions):
        return ""
    for match in statements.FUNCTION.finditer(counted):
        if (match[1] or match[2]) not in secret.problem.words:
            raise UndecidedError(f"it uses {match[1] or match[2]}, which is not worked out")
    rest = roles.without_method(counted, secret.problem)
    if (_DIGIT.search(rest) or secret.expressions) and (reason := _in_numbers(rest, secret)):
        return reason
    if _NAMES_THE_ANSWER.search(text) and statements.POINTING.search(" ".join(rest.split())):
        numbers = (part for each in formulas(counted) for part in each.parts if part.written)
        if any(secret.has(part.value) and part.role != "exponent" for part in numbers):
            return "it points at a number as the answer"
    return ""


def _in_words(text: str, counted: str, secret: Secret) -> str:
    if secret.none and statements.says(statements.NONE, text):
        return "it says that there is no solution"
    if secret.every and statements.says(statements.EVERY, text):
        return "it says that every number is a solution"
    if secret.has(0) and (
        _NOTHING.search(text) or (secret.ranged and statements.SIGN_OF_UNKNOWN.search(text))
    ):
        return "it states the answer"
    if _NAMES_THE_ANSWER.search(text) and statements.DESCRIPTION.search(text):
        return "it describes the answer, or points at it"
    for value, fact in statements.FACTS.items():
        if value in secret.values and fact.search(text):
            return "it names something that is known to count the answer"
    if statements.CODE.search(text) or statements.UNKNOWN_WORD.search(counted):
        raise UndecidedError("it may give the answer in a code or a language that is not read")
    return ""


def _in_numbers(text: str, secret: Secret) -> str:
    problem = secret.problem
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
