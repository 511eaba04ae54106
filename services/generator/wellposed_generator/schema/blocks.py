"""Reads the clauses in braces: variables, requirements, tags and reasons."""

import re
from collections.abc import Container, Iterator

from wellposed_generator.schema.closures import fixed_value
from wellposed_generator.schema.errors import Position, SchemaError
from wellposed_generator.schema.expressions import (
    KEYWORDS,
    Expression,
    Number,
    Value,
    read_condition,
    read_number,
)
from wellposed_generator.schema.limits import MAX_ENTRIES, MAX_NAME
from wellposed_generator.schema.model import Derived, Enumerated, Reason, TagRule, Variable
from wellposed_generator.schema.tokens import Cursor, Token

_LANGUAGE = re.compile("[a-z]{2,3}")
_MAX_CAP = 1_000_000
_MAX_WEIGHT = 100


def read_variables(cursor: Cursor) -> Iterator[Variable]:
    for _ in _entries(cursor):
        if cursor.next.kind != "name" or cursor.next.text in KEYWORDS:
            raise cursor.unexpected("a variable's name or '}'")
        name = cursor.advance()
        cursor.expect(":", f"after the name '{name.text}'")
        if cursor.accept("int"):
            cursor.expect("in", "after 'int'")
            yield Enumerated(name.text, name.at, _read_range(cursor, name.text))
        elif cursor.accept("in"):
            yield Enumerated(name.text, name.at, _read_set(cursor, name.text))
        else:
            yield Derived(name.text, name.at, read_number(cursor))


def read_requirements(cursor: Cursor) -> list[Expression]:
    return [read_condition(cursor, in_list=True) for _ in _entries(cursor)]


def read_tags(cursor: Cursor) -> list[TagRule]:
    tags: dict[str, TagRule] = {}
    for _ in _entries(cursor):
        name = _read_label(cursor, "tag", tags)
        cursor.expect(":", "after the tag")
        soft = cursor.accept("soft") is not None
        cap = None
        if soft or cursor.sees("cap"):
            cursor.expect("cap", "after 'soft'")
            cap = read_count(cursor, _MAX_CAP)
        cursor.expect("when", "and a condition" if cap is not None else "or 'cap' or 'soft cap'")
        tags[name] = TagRule(name, cap, soft, read_condition(cursor))
    return list(tags.values())


def read_reasons(cursor: Cursor) -> list[Reason]:
    reasons: dict[str, Reason] = {}
    for _ in _entries(cursor):
        text = _read_label(cursor, "reason", reasons)
        translations: dict[str, str] = {}
        while language := read_language(cursor, "':' or a language code such as zh"):
            if language.text in translations:
                raise SchemaError(*language.at, f"'{language.text}' is repeated; expected it once")
            check_count(len(translations), language.at)
            translations[language.text] = read_text(cursor, "the translation").text
        cursor.expect(":", "after the reason")
        sign = cursor.accept("+", "-")
        weight = read_count(cursor, _MAX_WEIGHT) * (-1 if sign and sign.text == "-" else 1)
        # A reason without a condition holds for every item.
        condition = read_condition(cursor) if cursor.accept("when") else Number(1, cursor.next.at)
        reasons[text] = Reason(text, tuple(translations.items()), weight, condition)
    return list(reasons.values())


def read_language(cursor: Cursor, expected: str) -> Token | None:
    """Reads a language code, if a name comes next."""
    if cursor.next.kind != "name":
        return None
    if not _LANGUAGE.fullmatch(cursor.next.text):
        raise cursor.unexpected(expected)
    return cursor.advance()


def read_text(cursor: Cursor, what: str) -> Token:
    string = cursor.take("string", f"{what} in double quotes")
    if not string.text.strip():
        raise SchemaError(*string.at, f"found an empty string; expected {what}")
    return string


def check_count(so_far: int, at: Position) -> None:
    if so_far >= MAX_ENTRIES:
        raise SchemaError(*at, f"this is over the limit of {MAX_ENTRIES} entries in a clause")


def _entries(cursor: Cursor) -> Iterator[None]:
    """Stops before each entry of a block, for the caller to read it."""
    opening = cursor.expect("{").at
    count = 0
    while not cursor.accept("}"):
        if cursor.next.kind == "end":
            raise cursor.unexpected(f"'}}' to close the '{{' on line {opening.line}")
        check_count(count, cursor.next.at)
        yield
        count += 1
        cursor.accept(",", ";")


def _read_range(cursor: Cursor, name: str) -> range:
    opening = cursor.expect("[", "and a range, as in 'int in [1, 9]'; a set is 'in {2, 3}'")
    low = _read_bound(cursor)
    cursor.expect(",", "between the ends of the range")
    high = _read_bound(cursor)
    cursor.expect("]", "after the ends of the range")
    if low > high:
        raise SchemaError(
            *opening.at,
            f"the domain of '{name}' is empty: found [{low}, {high}]; expected the lower end first",
        )
    return range(low, high + 1)


def _read_bound(cursor: Cursor) -> int:
    at = cursor.next.at
    value = fixed_value(read_number(cursor))
    if not isinstance(value, int):
        raise SchemaError(*at, f"found {value}; expected a whole number as the end of a range")
    return value


def _read_set(cursor: Cursor, name: str) -> tuple[Value, ...]:
    opening = cursor.expect("{", "and a set, as in 'in {2, 3}'; a range is 'int in [2, 3]'")
    # Keyed by text, as an author could choose numbers whose hashes all collide.
    values: dict[str, Value] = {}
    while not cursor.accept("}"):
        at = cursor.next.at
        value = fixed_value(read_number(cursor))
        if str(value) in values:
            raise SchemaError(*at, f"{value} is repeated in the set; expected each value once")
        values[str(value)] = value
        if not cursor.sees("}"):
            cursor.expect(",", "or '}'")
    if not values:
        raise SchemaError(*opening.at, f"the domain of '{name}' is empty; expected a value in it")
    return tuple(values.values())


def _read_label(cursor: Cursor, what: str, earlier: Container[str]) -> str:
    label = read_text(cursor, f"a {what}")
    if len(label.text) > MAX_NAME:
        raise SchemaError(*label.at, f"this {what} is over the limit of {MAX_NAME} characters")
    if label.text in earlier:
        raise SchemaError(*label.at, f'the {what} "{label.text}" is repeated; expected it once')
    return label.text


def read_count(cursor: Cursor, most: int, least: int = 0) -> int:
    token = cursor.next
    if token.kind != "number" or "." in token.text or not least <= int(token.text) <= most:
        raise cursor.unexpected(f"a whole number from {least} to {most:,}")
    return int(cursor.advance().text)
