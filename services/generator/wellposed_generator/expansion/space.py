"""A schema's combinations, by number.

The number of a combination has a digit for each enumerated variable, the last one least
significant. So any combination can be found from its number alone, without those before it.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import prod

from wellposed_generator.expansion.table import Table
from wellposed_generator.schema import Schema, SchemaError
from wellposed_generator.schema.arithmetic import bits_of
from wellposed_generator.schema.closures import Closure, Run, closure_of, constant, variable
from wellposed_generator.schema.expressions import Expression, Value, names_in
from wellposed_generator.schema.model import Derived, Enumerated
from wellposed_generator.schema.trees import Template


class Space:
    """It holds no values itself, so threads can share one."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._scope: dict[str, Closure] = {}
        self._enumerated: list[tuple[int, Enumerated]] = []
        self._derived: dict[int, Closure] = {}
        for slot, each in enumerate(schema.variables):
            if isinstance(each, Derived):
                closure = self.closure(each.expression)
                if closure.constant is None:
                    self._derived[slot] = closure
                    closure = variable(slot, closure.bits, closure.whole)
            else:
                self._enumerated.append((slot, each))
                values = each.values
                extremes = (values[0], values[-1]) if isinstance(values, range) else values
                whole = all(isinstance(value, int) for value in extremes)
                closure = variable(slot, max(map(bits_of, extremes)), whole)
            self._scope[each.name] = closure
        self._digits = [(slot, each.size, each.values) for slot, each in self._enumerated[::-1]]
        self.size = prod(each.size for _, each in self._enumerated)

    def closure(self, expression: Expression) -> Closure:
        return closure_of(expression, self._scope)

    def condition(self, template: Template) -> Closure:
        return self.closure(template.condition) if template.condition else constant(True)

    def variable(self, name: str) -> Closure:
        return self._scope[name]

    def table(self, numbers: Sequence[int]) -> Table:
        """The values of the candidates with these numbers."""
        if numbers and not 0 <= min(numbers) <= max(numbers) < self.size:
            raise IndexError("the schema has no combination with this number")
        # A constant's slot is never read.
        table = Table(len(numbers), [[0] * len(numbers)] * len(self._scope))
        step = 1
        for slot, size, domain in self._digits:
            table.columns[slot] = [domain[number // step % size] for number in numbers]
            step *= size
        for slot, closure in self._derived.items():
            table.columns[slot] = list(table.evaluate(closure))
        return table

    def candidates(self, numbers: Iterable[int]) -> Iterator[int]:
        """Yields the numbers whose combinations pass `require`, and nowhere divide by zero."""
        digits, steps = self._digits, self._steps()
        values: list[Value] = [0] * (len(self._scope) + 1)
        for number in numbers:
            rest = number
            for slot, size, domain in digits:
                values[slot] = domain[rest % size]
                rest //= size
            try:
                for target, run in steps:
                    if target is not None:
                        values[target] = run(values)
                    elif not run(values):
                        break
                else:
                    yield number
            except ZeroDivisionError:
                continue
            except SchemaError as error:
                raise self.with_values(error, number) from None

    def _steps(self) -> list[tuple[int | None, Run]]:
        """What decides a candidate: values to put in a slot, and conditions, which have none.

        A variable is derived only when a requirement needs it or a later one. That spares most
        of the work on combinations that fail, and lets `n < 100` guard `10^n`.
        """
        schema = self._schema
        steps: list[tuple[int | None, Run]] = []
        waiting = dict(self._derived)
        slots = {schema.variables[slot].name: slot for slot in waiting}

        def derive_up_to(last: int) -> None:
            steps.extend((slot, waiting.pop(slot).run) for slot in list(waiting) if slot <= last)

        def last_needed(expression: Expression) -> int:
            return max((slots.get(use.name, -1) for use in names_in(expression)), default=-1)

        for requirement in sorted(schema.requirements, key=last_needed):
            derive_up_to(last_needed(requirement))
            steps.append((None, self.closure(requirement).run))

        # The rest matters only if it can fail. Its results go to a spare slot.
        others = [
            *(tag.condition for tag in schema.tags),
            *(reason.condition for reason in schema.reasons),
        ]
        risky = [closure.run for closure in map(self.closure, others) if closure.can_fail]
        risky += self._trial(schema.statements, first_only=True)
        risky += self._trial(schema.solutions or (), first_only=False)
        if risky or any(closure.can_fail for closure in waiting.values()):
            derive_up_to(len(self._scope))
            steps += [(len(self._scope), run) for run in risky]
        return steps

    def _trial(self, templates: Sequence[Template], *, first_only: bool) -> list[Run]:
        """A step that evaluates what filling in the templates would, unless none of it can fail."""
        choices = [
            (
                self.condition(each),
                [hole for hole in map(self.closure, each.holes) if hole.can_fail],
            )
            for each in templates
        ]

        def run(values: list[Value]) -> int:
            for condition, holes in choices:
                if condition.run(values):
                    for hole in holes:
                        hole.run(values)
                    if first_only:
                        break
            return 0

        return [run] if any(condition.can_fail or holes for condition, holes in choices) else []

    def with_values(self, error: SchemaError, number: int) -> SchemaError:
        """The same fault, with the values that bring it about."""
        shown: list[str] = []
        for _, each in reversed(self._enumerated):
            number, digit = divmod(number, each.size)
            text = str(each.values[digit])
            shown.insert(0, f"{each.name} = {text if len(text) <= 20 else text[:17] + '...'}")
        where = f", where {', '.join(shown)}" if shown else ""
        return SchemaError(error.line, error.column, error.message + where)
