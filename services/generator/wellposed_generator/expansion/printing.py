"""Fills templates with values, quickly.

How a template is tidied depends only on the shape of each value: its sign, and whether it is 0,
1, another whole number or a fraction. So the tidying is done once for each combination of shapes,
and an item only has its digits put in.
"""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from wellposed_generator.expansion.space import Space
from wellposed_generator.expansion.tidying import Form, Piece, tidy
from wellposed_generator.schema import SchemaError
from wellposed_generator.schema.errors import Position
from wellposed_generator.schema.expressions import Value
from wellposed_generator.schema.limits import MAX_STRING
from wellposed_generator.schema.trees import Template

Printer = Callable[[list[Value]], str]
# A hole's index, what writes its digits, and the text after them.
_Gap = tuple[int, Callable[[Value], str], str]

# The shape of 0, 1 and -1 is the value. These two are negated for a negative value.
_WHOLE, _FRACTION = 2, 3
_GAP = re.compile(r"\{(\d+)\}")


def printer(template: Template, space: Space, *, compact: bool = False) -> Printer:
    """A function from a candidate's values to the text. Answers are `compact`: `1+sqrt(2)`."""
    holes = [space.closure(hole).run for hole in template.holes]
    decimal = partial(_decimal, at=template.at)

    @lru_cache(maxsize=1024)
    def layout(*shapes: int) -> tuple[str, list[_Gap]]:
        """The text before the first gap, and then the gaps."""
        pieces = [
            _stand_in(index, shape, index in template.decimals)
            for index, shape in enumerate(shapes)
        ]
        text = "".join(
            part if isinstance(part, str) else tidy(part, pieces) for part in template.parts
        )
        if compact:
            text = text.replace(" + ", "+").replace(" - ", "-")
        head, *rest = _GAP.split(text)
        return head, [
            (index, decimal if index in template.decimals else str, after)
            for index, after in zip(map(int, rest[::2]), rest[1::2], strict=True)
        ]

    def fill(values: list[Value]) -> str:
        numbers, shapes = [], []
        for hole in holes:
            number = hole(values)
            numbers.append(number)
            if number.denominator != 1:
                shapes.append(_FRACTION if number > 0 else -_FRACTION)
            else:
                shapes.append(_WHOLE if number > 1 else -_WHOLE if number < -1 else number)
        text, gaps = layout(*shapes)
        for index, write, after in gaps:
            text = f"{text}{write(abs(numbers[index]))}{after}"
        # An index of 2 has the shape of any other, so it shows only now.
        text = text.replace("root(2, ", "sqrt(")
        if len(text) > MAX_STRING:
            message = f"filled in, this is over the limit of {MAX_STRING:,} characters"
            raise SchemaError(*template.at, message)
        return text

    return fill


def _stand_in(index: int, shape: int, as_decimal: bool) -> Piece:
    if abs(shape) < _WHOLE:
        return Piece(str(abs(shape)), negative=shape < 0)
    form = Form.ATOM if as_decimal or abs(shape) == _WHOLE else Form.FRACTION
    return Piece(f"{{{index}}}", form, shape < 0)


def _decimal(size: Value, at: Position) -> str:
    """Every digit of a number that is not negative.

    >>> from fractions import Fraction
    >>> [_decimal(size, Position(1, 1)) for size in (Fraction(1, 40), Fraction(25, 2), 30)]
    ['0.025', '12.5', '30']
    """
    # If any power of 10 is a multiple of the denominator, this one is.
    places = size.denominator.bit_length()
    whole, rest = divmod(size.numerator, size.denominator)
    digits, left_over = divmod(rest * 10**places, size.denominator)
    if left_over:
        message = f"{str(size)[:40]} has no exact decimal; expected a 'require' that rules it out"
        raise SchemaError(*at, message)
    return f"{whole}.{digits:0{places}}".rstrip("0").removesuffix(".")
