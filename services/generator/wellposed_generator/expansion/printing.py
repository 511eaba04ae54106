"""Fills templates with values, quickly.

How a template is tidied depends only on the shape of each value: its sign, and whether it is 0,
1, another whole number or a fraction. So the tidying is done once for each combination of shapes,
and an item only has its digits put in.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import repeat, starmap, tee
from typing import Any, NamedTuple

from wellposed_generator.expansion.space import Space
from wellposed_generator.expansion.table import Table
from wellposed_generator.expansion.tidying import Form, Piece, tidy
from wellposed_generator.schema import SchemaError
from wellposed_generator.schema.errors import Position
from wellposed_generator.schema.expressions import Value
from wellposed_generator.schema.limits import MAX_STRING
from wellposed_generator.schema.trees import Template

Printer = Callable[[Table], list[str]]

# The shape of 0, 1 and -1 is the value. These two are negated for a negative value.
_WHOLE, _FRACTION = 2, 3


def printer(template: Template, space: Space, *, compact: bool = False) -> Printer:
    """A function from candidates' values to their texts. Answers are `compact`: `1+sqrt(2)`."""
    holes = [space.closure(hole) for hole in template.holes]

    @lru_cache(maxsize=1024)
    def layout(*shapes: int) -> str:
        """The text, with a numbered field wherever a hole's digits go. It has no other braces."""
        pieces = [
            _stand_in(index, shape, index in template.decimals)
            for index, shape in enumerate(shapes)
        ]
        text = "".join(
            part if isinstance(part, str) else tidy(part, pieces) for part in template.parts
        )
        return text.replace(" + ", "+").replace(" - ", "-") if compact else text

    def fill(table: Table) -> list[str]:
        # Nothing is worked out far ahead, since a text that is too long may be very long.
        columns = [tee(table.evaluate(hole)) for hole in holes]
        layouts = starmap(layout, table.rows([_shapes(column) for column, _ in columns]))
        digits: list[Iterable[Any]] = [map(abs, column) for _, column in columns]
        for index in template.decimals:
            digits[index] = map(_Decimal, digits[index], repeat(template.at))
        texts = []
        for text in map(str.format, layouts, *digits):
            # An index of 2 has the shape of any other, so it shows only now.
            text = text.replace("root(2, ", "sqrt(")
            if len(text) > MAX_STRING:
                message = f"filled in, this is over the limit of {MAX_STRING:,} characters"
                raise SchemaError(*template.at, message)
            texts.append(text)
        return texts

    return fill


def _shapes(column: Iterable[Value]) -> Iterable[Value]:
    return (
        (_WHOLE if number > 1 else -_WHOLE if number < -1 else number)
        if number.denominator == 1
        else (_FRACTION if number > 0 else -_FRACTION)
        for number in column
    )


def _stand_in(index: int, shape: int, as_decimal: bool) -> Piece:
    if abs(shape) < _WHOLE:
        return Piece(str(abs(shape)), negative=shape < 0)
    form = Form.ATOM if as_decimal or abs(shape) == _WHOLE else Form.FRACTION
    return Piece(f"{{{index}}}", form, shape < 0)


class _Decimal(NamedTuple):
    """A number that is not negative. It need only have an exact decimal if it is printed.

    >>> from fractions import Fraction
    >>> [f"{_Decimal(size, Position(1, 1))}" for size in (Fraction(1, 40), Fraction(25, 2), 30)]
    ['0.025', '12.5', '30']
    """

    size: Value
    at: Position

    def __str__(self) -> str:
        size = self.size
        # If any power of 10 is a multiple of the denominator, this one is.
        places = size.denominator.bit_length()
        whole, rest = divmod(size.numerator, size.denominator)
        digits, left_over = divmod(rest * 10**places, size.denominator)
        if left_over:
            advice = "expected a 'require' that rules it out"
            raise SchemaError(*self.at, f"{str(size)[:40]} has no exact decimal; {advice}")
        return f"{whole}.{digits:0{places}}".rstrip("0").removesuffix(".")
