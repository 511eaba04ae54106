"""Grades one response: reads it, compares it with the key, and only then looks at its form."""

import re
from string import ascii_letters
from typing import Final, NamedTuple

from wellposed_verifier.algebra.claims import Claim, Question
from wellposed_verifier.algebra.grading import pi
from wellposed_verifier.algebra.grading.conditions import (
    compare_conditions,
    is_system,
    needs_several_letters,
    subject,
)
from wellposed_verifier.algebra.grading.equality import Ask, compare_expressions
from wellposed_verifier.algebra.grading.finish import Form, has_form
from wellposed_verifier.algebra.grading.locales import decimal_mark
from wellposed_verifier.algebra.grading.questions import Key, read_key, read_response
from wellposed_verifier.algebra.grading.readings import (
    Conditions,
    Expression,
    Reading,
    spelled,
)
from wellposed_verifier.algebra.grading.reasons import MEANINGS, BadRowError, Reason, UnclearError
from wellposed_verifier.algebra.grading.solutions import (
    Tolerance,
    compare_solutions,
    read_tolerance,
)
from wellposed_verifier.algebra.grading.spelling import prepared
from wellposed_verifier.algebra.grading.units import compare_units, split_unit
from wellposed_verifier.algebra.solving import solve
from wellposed_verifier.algebra.statements import Translation
from wellposed_verifier.algebra.symbols import plain
from wellposed_verifier.algebra.tokens import DecimalMark, UnreadableError
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.kernel.answers import Interval, Point
from wellposed_verifier.kernel.limits import MAX_CHARACTERS, MalformedError, UndecidableError
from wellposed_verifier.kernel.tree import Node

_FAILED: Final[dict[Form, Reason]] = {
    "solved": "not-solved",
    "lowest-terms": "not-lowest-terms",
    "factored": "not-factored",
    "expanded": "not-expanded",
}
# The reader writes these as sums, which would pass for work left undone.
_MIXED: Final = re.compile(r"(?<![\^\d])\d+(?: +\d+/| *[¼-¾⅐-⅞]| *\\d?frac)")
_BARE: Final = re.compile(
    r"(?:[-+*/^=<>.,;(){}\[\]|0-9 xyz√²³≤≥±∞∪]++|or|and|inf|sqrt"
    r"|\\(?:[{}]|frac|sqrt|infty|cup|pm|[lg]eq?\b|(?:left|right)(?=[()\[\]])))*+"
)
_UNIT: Final = re.compile(r"[\d)}]\s*[mgshlLtkK]\.?$")


class Grade(NamedTuple):
    reason: Reason
    detail: str = ""
    """Empty if the reason says it all."""
    read: str = ""
    notes: tuple[str, ...] = ()

    @property
    def correct(self) -> bool | None:
        return MEANINGS[self.reason][0]


def grade(
    key: str,
    response: str,
    ask: Ask,
    form: Form = "",
    unknowns: tuple[str, ...] = (),
    locale: str = "",
    tolerance: str = "",
) -> Grade:
    """Raises `BadRowError` if the fault is not in the response."""
    mark, margin = decimal_mark(locale), read_tolerance(tolerance)
    if _BARE.fullmatch(key) and _BARE.fullmatch(response):
        # Only a short cut: there is no unit or π to look for.
        return _grade(key, response, ask, form, unknowns, mark, margin)
    key, unit = split_unit(_unstyled(key), unknowns)
    try:
        # With a key in letters, 5cm is a product.
        letters = unknowns if unit else (*unknowns, *re.findall("[A-Za-z]", key))
        response, given_unit = split_unit(_unstyled(response), letters, short=bool(unit))
        notes = compare_units(unit, given_unit) if response else ()
    except UnclearError as error:
        return Grade(error.reason, str(error))
    grader = _grade_with_pi if pi.PI.search(f"{key} {response}") else _grade
    if grader is _grade_with_pi and (unit == "°") != (given_unit == "°"):
        return Grade("ambiguous", "degrees and radians are not converted: use those asked for")
    found = grader(key, response, ask, form, unknowns, mark, margin)
    return found._replace(notes=(*found.notes, *notes)) if notes and found.read else found


def _unstyled(text: str) -> str:
    """A text that is too long is left for the reader to refuse."""
    return text if len(text) > MAX_CHARACTERS or text.isalnum() else plain(text)


def _grade(
    key: str,
    response: str,
    ask: Ask,
    form: Form,
    unknowns: tuple[str, ...],
    mark: DecimalMark,
    margin: Tolerance | None,
) -> Grade:
    wanted = read_key(key, unknowns, mark)
    try:
        if not (text := prepared(response)):
            return Grade("empty")
        if isinstance(wanted.reading, Claim) and _UNIT.search(text):
            _refuse_unit(text, wanted)
        given, wanted = read_response(text, wanted, mark)
    except MisshapenError as error:
        if isinstance(wanted.reading, Conditions) and not is_system(wanted.reading):
            return Grade("not-equal")
        return Grade("incomplete" if "incomplete" in str(error) else "not-equal", str(error))
    except (UnreadableError, UndecidableError) as error:
        return Grade("unreadable", str(error))
    except UnclearError as error:
        return Grade(error.reason, str(error))
    detail = ""
    try:
        reason = _compare(wanted, given, margin, ask)
        if form and MEANINGS[reason][0] and not has_form(wanted, given, form, ask):
            if not isinstance(given, Claim) and _MIXED.search(text):
                raise UnclearError("ambiguous", "beside letters, write 2 1/2 as 5/2")
            reason = _FAILED[form]
    except UnclearError as error:
        reason, detail = error.reason, str(error)
    except UndecidableError as error:
        reason, detail = "undecided", str(error)
    except MalformedError as error:
        reason, detail = "unreadable", str(error)
    return Grade(reason, detail, spelled(given), given.notes)


def _grade_with_pi(
    key: str,
    response: str,
    ask: Ask,
    form: Form,
    unknowns: tuple[str, ...],
    mark: DecimalMark,
    margin: Tolerance | None,
) -> Grade:
    try:
        wanted, subjects = pi.read_values(prepared(key), ascii_letters, mark)
    except UnreadableError as error:
        if pi.PI.search(key):
            raise BadRowError(f"the key cannot be read: {error}") from None
        return _grade(key, response, ask, form, unknowns, mark, margin)
    letters = frozenset().union(*(value.letters for value in wanted))
    try:
        if not (text := prepared(response)):
            return Grade("empty")
        given, named = pi.read_values(text, letters, mark)
        subjects = subjects or {name[0].lower() for name in unknowns}
        if len(unknowns) > 1 and letters <= {"π"}:
            raise UnclearError("undecided", "π is not read in the values of a system")
        if subjects and not named <= subjects:
            raise UnclearError("ambiguous", f"{min(named)} is not the letter that is asked for")
        reason = pi.compare_values(wanted, given, margin, ask)
        model = Key(wanted[0], Question(unknowns), named=False)
        if form and MEANINGS[reason][0] and not all(has_form(model, v, form, ask) for v in given):
            reason = _FAILED[form]
    except UnclearError as error:
        return Grade(error.reason, str(error))
    except UndecidableError as error:
        return Grade("undecided", str(error))
    except (UnreadableError, MalformedError) as error:
        return Grade("unreadable", str(error))
    notes = dict.fromkeys(note for value in given for note in value.notes)
    return Grade(reason, "", " or ".join(value.text for value in given), tuple(notes))


def _refuse_unit(text: str, key: Key) -> None:
    if (letter := text.rstrip(".")[-1]) not in key.question.names:
        raise UnclearError("ambiguous", f"{letter} may be a unit or a letter: leave units out")


def _compare(key: Key, given: Reading, tolerance: Tolerance | None, ask: Ask) -> Reason:
    wanted = key.reading
    if isinstance(wanted, Claim) and isinstance(given, Claim):
        stranger = given.named and _names_a_stranger(key, given)
        return "wrong-letter" if stranger else compare_solutions(wanted, given, tolerance)
    if isinstance(wanted, Expression) or isinstance(given, Expression):
        return _compare_as_expressions(key, given, ask)
    if isinstance(wanted, Conditions) and len(wanted.letters) > 1 and not is_system(wanted):
        if isinstance(given, Conditions):
            return compare_conditions(wanted, given, ask)
        return "not-equal"
    if isinstance(given, Conditions) and len(given.letters) > len(key.question.names):
        return "not-equal" if needs_several_letters(given) else "undecided"
    if _names_a_stranger(key, given):
        return "wrong-letter"
    ours, theirs = _solutions(wanted, key), _solutions(given, key)
    if isinstance(wanted, Conditions) and isinstance(given, Conditions) and not ours.answers:
        # That neither has a solution, or that both have many, does not make them one statement.
        same = compare_solutions(ours, theirs, tolerance) == "equal"
        return compare_conditions(wanted, given, ask) if same else "not-equal"
    if isinstance(given, Conditions) and len(given.letters) < len(key.question.names):
        return "not-equal"
    return compare_solutions(ours, theirs, tolerance)


def _names_a_stranger(key: Key, given: Claim | Conditions) -> bool:
    names = set(given.letters if isinstance(given, Conditions) else given.named)
    if not key.named:
        return isinstance(given, Claim) and len({name[0].lower() for name in names}) > 1
    return any(not {name, name[0]}.intersection(key.question.names) for name in names)


def _solutions(reading: Claim | Conditions, key: Key) -> Claim:
    if isinstance(reading, Claim):
        return reading
    translation = reading.translation
    if reading.letters == set(key.question.names):
        letters = {name: translation.letters[name] for name in key.question.names}
        translation = Translation(translation.strict, letters, ())
    solved = solve(translation)
    if not solved.decided:
        raise UnclearError("undecided", solved.detail if reading is not key.reading else "")
    return Claim(solved.answers)


def _compare_as_expressions(key: Key, given: Reading, ask: Ask) -> Reason:
    strangers = given.letters - set(key.question.names) if isinstance(given, Expression) else ()
    if strangers and isinstance(key.reading, Claim):
        # "N/A" or "2i" is no attempt at algebra.
        raise UnclearError("ambiguous", f"it holds {min(strangers)} where a number is expected")
    ours, theirs = _expression(key.reading, key), _expression(given, key)
    if ours is None or theirs is None:
        return "not-equal"
    letters = (each.letters for each in (key.reading, given) if not isinstance(each, Claim))
    return compare_expressions(ours, theirs, frozenset().union(*letters), ask)


def _expression(reading: Reading, key: Key) -> Node | None:
    """The one value that a reading gives, if it gives one."""
    if isinstance(reading, Expression):
        return reading.tree
    if isinstance(reading, Claim):
        single = len(reading.answers or []) == len(reading.written) == 1
        if not single or any(isinstance(a, Interval | Point) for a in reading.answers or []):
            return None
        return reading.written[0][1]
    found = subject(reading)
    is_asked = found and key.named and key.question.names == (found[0],)
    if found and is_asked and reading.relations[0].signs == ["="]:
        return found[1]
    if reading is key.reading:
        raise UnclearError("ambiguous", "a whole equation or inequality is expected")
    raise UnclearError("ambiguous", "an expression is expected, with no = < or >")
