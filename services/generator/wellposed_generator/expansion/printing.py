"""Fills templates with values, quickly.

How a template is tidied depends only on the shape of each value: its sign, and whether it is 0,
1, another whole number or a fraction. So the tidying is done once for each combination of shapes,
and an item only has its digits put in.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from wellposed_generator.expansion.space import Space
from wellposed_generator.expansion.tidying import Form, Piece, tidy
from wellposed_generator.schema import SchemaError
from wellposed_generator.schema.expressions import Value
from wellposed_generator.schema.limits import MAX_STRING
from wellposed_generator.schema.templates import Template

Printer = Callable[[list[Value]], str]

# The shape of 0, 1 and -1 is the value. These two are negated for a negative value.
_WHOLE, _FRACTION = 2, 3
_GAP = re.compile(r"\{(\d+)\}")


def printer(template: Template, space: Space, *, compact: bool = False) -> Printer:
    """A function from a candidate's values to the text. Answers are `compact`: `1+sqrt(2)`."""
    holes = [space.closure(hole).run for hole in template.holes]

    @lru_cache(maxsize=1024)
    def layout(*shapes: int) -> tuple[str, list[tuple[int, str]]]:
        """The text before the first gap, and then each gap's hole with the text after it."""
        pieces = [_stand_in(index, shape) for index, shape in enumerate(shapes)]
        text = "".join(
            part if isinstance(part, str) else tidy(part, pieces) for part in template.parts
        )
        if compact:
            text = text.replace(" + ", "+").replace(" - ", "-")
        head, *rest = _GAP.split(text)
        return head, list(zip(map(int, rest[::2]), rest[1::2], strict=True))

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
        for index, after in gaps:
            text = f"{text}{abs(numbers[index])!s}{after}"
        if len(text) > MAX_STRING:
            message = f"filled in, this is over the limit of {MAX_STRING:,} characters"
            raise SchemaError(*template.at, message)
        return text

    return fill


def _stand_in(index: int, shape: int) -> Piece:
    if abs(shape) < _WHOLE:
        return Piece(str(abs(shape)), negative=shape < 0)
    return Piece(f"{{{index}}}", Form.ATOM if abs(shape) == _WHOLE else Form.FRACTION, shape < 0)
