"""Reads expressions, and checks that numbers and conditions are each where they belong."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from wellposed_generator.schema.errors import Position, SchemaError, suggestion
from wellposed_generator.schema.limits import MAX_DEPTH, MAX_ENTRIES, MAX_NESTING
from wellposed_generator.schema.tokens import Cursor, Token

Value = int | Fraction


@dataclass(frozen=True, slots=True)
class Number:
    value: Value
    at: Position


@dataclass(frozen=True, slots=True)
class Name:
    name: str
    at: Position


@dataclass(frozen=True, slots=True)
class Operation:
    """An operator or a function with its operands. A leading minus is the operator "negate"."""

    operator: str
    operands: tuple["Expression", ...]
    at: Position
    depth: int


Expression = Number | Name | Operation

KEYWORDS = frozenset({"and", "or", "not", "in", "int", "when"})

_OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER = range(8)
_COMPARISONS = ("<", "<=", ">", ">=", "==", "=", "!=")
_BINDING = {
    "or": _OR,
    "and": _AND,
    **dict.fromkeys(_COMPARISONS, _COMPARISON),
    "+": _SUM,
    "-": _SUM,
    "*": _PRODUCT,
    "/": _PRODUCT,
    "^": _POWER,
}
_LOGIC = ("and", "or", "not")
_ONE_ARGUMENT = ("abs", "is_integer", "is_square")
_FUNCTIONS = (*_ONE_ARGUMENT, "gcd", "min", "max")
_CONDITIONS = frozenset({*_COMPARISONS, *_LOGIC, "is_integer", "is_square"})


def read_number(cursor: Cursor) -> Expression:
    """Reads an expression whose value is a number."""
    return _as_number(_Reader(cursor, signs_start_lines=False).expression(_OR))


def read_condition(cursor: Cursor, *, in_list: bool = False) -> Expression:
    """Reads an expression that is true or false.

    In a list of conditions nothing but the line's end parts `a > 0` from `-b < 3`, so there a
    line that starts with a sign starts a new condition. If it was meant to go on with the line
    before, one of the two is no condition, and that is an error: neither can be misread.
    """
    first = cursor.next
    expression = _Reader(cursor, signs_start_lines=in_list).expression(_OR)
    signed = (token.starts_line and token.text in ("+", "-") for token in (first, cursor.next))
    if in_list and any(signed) and not _is_condition(expression):
        raise SchemaError(
            *first.at,
            "found a number; expected a condition. A line that starts with a sign starts a new "
            "condition: to go on with one, put the sign at the end of the line before",
        )
    return _as_condition(expression)


def names_in(expression: Expression) -> Iterator[Name]:
    """Yields every use of a variable, from left to right."""
    if isinstance(expression, Name):
        yield expression
    elif isinstance(expression, Operation):
        for operand in expression.operands:
            yield from names_in(operand)


def simplest(value: Value) -> Value:
    """An int wherever the value is whole, as ints are many times faster than fractions."""
    return value.numerator if value.denominator == 1 else value


def _is_condition(expression: Expression) -> bool:
    return isinstance(expression, Operation) and expression.operator in _CONDITIONS


def _as_number(expression: Expression) -> Expression:
    if _is_condition(expression):
        raise SchemaError(*expression.at, "found a condition; expected a number")
    return expression


def _as_condition(expression: Expression) -> Expression:
    if not _is_condition(expression):
        raise SchemaError(*expression.at, "found a number; expected a condition, such as 'r != 0'")
    return expression


class _Reader:
    """Precedence climbing over one expression."""

    def __init__(self, cursor: Cursor, *, signs_start_lines: bool) -> None:
        self._cursor = cursor
        self._signs_start_lines = signs_start_lines
        self._brackets = 0
        self._depth = 0

    def expression(self, weakest: int) -> Expression:
        """Reads as far as the operators bind at least as tightly as `weakest`."""
        # Each call around this one is for a bracket or for an operation.
        _check_depth(self._depth - self._brackets, self._cursor.next.at)
        self._depth += 1
        left = self._operand()
        compared = False
        while (binding := self._next_binding()) is not None and binding >= weakest:
            operator = self._cursor.advance()
            if binding == _COMPARISON and compared:
                raise SchemaError(
                    *operator.at,
                    f"found a second comparison, '{operator.text}'; "
                    "expected 'and', a comma or a new line between two conditions",
                )
            compared = binding == _COMPARISON
            right = self.expression(_SIGN if binding == _POWER else binding + 1)
            left = self._apply(
                "==" if operator.text == "=" else operator.text, operator, left, right
            )
        self._depth -= 1
        return left

    def _next_binding(self) -> int | None:
        token = self._cursor.next
        binding = None if token.kind == "string" else _BINDING.get(token.text)
        if binding == _SUM and token.starts_line and self._signs_start_lines and not self._brackets:
            return None
        return binding

    def _operand(self) -> Expression:
        cursor = self._cursor
        if token := cursor.accept("not"):
            return self._apply("not", token, self.expression(_NOT))
        if token := cursor.accept("+", "-"):
            operand = _as_number(self.expression(_SIGN))
            if token.text == "+":
                return operand
            if isinstance(operand, Number):
                return Number(-operand.value, token.at)
            return self._apply("negate", token, operand)
        atom = self._atom()
        after = cursor.next
        if after.touches and (
            cursor.sees("(") or (after.kind in ("name", "number") and after.text not in KEYWORDS)
        ):
            raise cursor.unexpected("an operator: a product is written with '*', as in '2 * a'")
        return atom

    def _atom(self) -> Expression:
        cursor = self._cursor
        token = cursor.next
        if token.kind == "number":
            cursor.advance()
            value = simplest(Fraction(token.text)) if "." in token.text else int(token.text)
            return Number(value, token.at)
        if cursor.sees("("):
            return self._bracketed(is_list=False)[0]
        if token.kind != "name" or token.text in KEYWORDS:
            raise cursor.unexpected("a number, a variable or '('")
        cursor.advance()
        if cursor.sees("(") and token.text in _FUNCTIONS and not cursor.next.starts_line:
            return self._call(token)
        if cursor.sees("(") and cursor.next.touches:
            raise SchemaError(
                *token.at,
                f"unknown function '{token.text}'; expected one of {', '.join(_FUNCTIONS)}, "
                f"or '*' before the bracket{suggestion(token.text, _FUNCTIONS)}",
            )
        return Name(token.text, token.at)

    def _call(self, function: Token) -> Expression:
        arguments = self._bracketed(is_list=True)
        takes_one = function.text in _ONE_ARGUMENT
        if takes_one != (len(arguments) == 1):
            found = "1 argument" if len(arguments) == 1 else f"{len(arguments)} arguments"
            expected = "1" if takes_one else "at least 2"
            raise SchemaError(*function.at, f"'{function.text}' has {found}; expected {expected}")
        return self._apply(function.text, function, *arguments)

    def _bracketed(self, *, is_list: bool) -> list[Expression]:
        opening = self._cursor.advance().at
        self._brackets += 1
        if self._brackets > MAX_NESTING:
            raise SchemaError(*opening, f"brackets are nested over the limit of {MAX_NESTING} deep")
        inside = [self.expression(_OR)]
        while is_list and (comma := self._cursor.accept(",")):
            if len(inside) == MAX_ENTRIES:
                raise SchemaError(*comma.at, f"this is over the limit of {MAX_ENTRIES} arguments")
            self._cursor.budget.spend(comma.at)
            inside.append(self.expression(_OR))
        self._cursor.expect(
            ")", f"to close the '(' at line {opening.line}, column {opening.column}"
        )
        self._brackets -= 1
        return inside

    def _apply(self, operator: str, token: Token, *operands: Expression) -> Operation:
        check = _as_condition if operator in _LOGIC else _as_number
        # `min(a, b, c)` is evaluated as `min(min(a, b), c)`.
        depth = max(each.depth if isinstance(each, Operation) else 0 for each in operands)
        depth += max(1, len(operands) - 1)
        _check_depth(depth, token.at)
        self._cursor.budget.spend(token.at)
        return Operation(operator, tuple(map(check, operands)), token.at, depth)


def _check_depth(depth: int, at: Position) -> None:
    if depth > MAX_DEPTH:
        raise SchemaError(*at, f"operations are nested over the limit of {MAX_DEPTH} deep")
