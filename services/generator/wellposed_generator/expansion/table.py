"""The values of many candidates at once, a column for each variable.

Mapping an operator over whole columns stays in C, and takes a third of the time that calling a
closure for each candidate does.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, repeat
from typing import Any, NamedTuple

from wellposed_generator.schema.closures import Closure
from wellposed_generator.schema.expressions import Value


class Table(NamedTuple):
    length: int
    columns: list[list[Value]]

    def evaluate(self, closure: Closure) -> Iterable[Any]:
        """The closure's result in each row."""
        if closure.constant is not None:
            return repeat(closure.constant, self.length)
        if closure.slot is not None:
            return self.columns[closure.slot]
        if closure.function is not None:
            return map(closure.function, *map(self.evaluate, closure.operands))
        return map(closure.run, map(list, self.rows(self.columns)))

    def rows(self, columns: Sequence[Iterable[Any]]) -> Iterator[tuple[Any, ...]]:
        """Columns of this length, side by side. Without any, the rows are empty."""
        return zip(*columns, strict=True) if columns else repeat((), self.length)

    def where(self, chosen: list[bool]) -> "Table":
        return Table(sum(chosen), [list(compress(column, chosen)) for column in self.columns])
