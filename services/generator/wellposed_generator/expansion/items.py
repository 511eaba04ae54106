"""Builds the items of a schema's candidates."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import compress

from wellposed.v1.item_pb2 import FAMILY_SYSTEM, Item
from wellposed_generator.expansion.printing import Printer, printer
from wellposed_generator.expansion.space import Space
from wellposed_generator.schema import Schema, SchemaError
from wellposed_generator.schema.expressions import Value

_EASIEST, _HARDEST = 1, 5


def build(schema: Schema, indices: Sequence[int]) -> list[Item]:
    """The items for any part of a plan's indices. Each depends on its own index alone."""
    return list(map(_builder(schema), indices))


def values_of(schema: Schema, index: int) -> dict[str, Value]:
    """A candidate's variables in their order, less those that a built-in family adds."""
    space = Space(schema)
    values = space.values(index)
    names = (variable.name for variable in schema.variables)
    return {name: space.reader(name)(values) for name in names if not name.startswith("_")}


# A job builds hundreds of batches from one schema.
@lru_cache(maxsize=16)
def _builder(schema: Schema) -> Callable[[int], Item]:
    space = Space(schema)
    statement_of = _statement(schema, space)
    answers_of = _answers(schema, space)
    conditions = [space.closure(reason.condition).run for reason in schema.reasons]
    conditions += [space.closure(tag.condition).run for tag in schema.tags]

    # Parsing the fields that many items share costs half as much as setting them.
    @lru_cache(maxsize=1024)
    def shared_fields(*holds: bool) -> bytes:
        reasons = list(compress(schema.reasons, holds))
        level = _EASIEST + sum(reason.weight for reason in reasons)
        return Item(
            prompt=schema.prompt,
            unknowns=schema.unknowns,
            family=schema.family,
            allow=schema.allow,
            level=min(max(level, _EASIEST), _HARDEST),
            reasons=[reason.text for reason in reasons],
            tags=[tag.name for tag in compress(schema.tags, holds[len(schema.reasons) :])],
        ).SerializeToString()

    def item_of(index: int) -> Item:
        try:
            values = space.values(index)
            item = Item.FromString(shared_fields(*[holds(values) for holds in conditions]))
            item.statement = statement = statement_of(values)
            item.answers.extend(answers_of(values))
        except SchemaError as error:
            raise space.with_values(error, index) from None
        item.id = blake2b(statement.encode(), digest_size=8).hexdigest()
        return item

    return item_of


def _statement(schema: Schema, space: Space) -> Printer:
    choices = [(space.condition(each).run, printer(each, space)) for each in schema.statements]
    if len(choices) == 1:
        return choices[0][1]
    return lambda values: next(fill for holds, fill in choices if holds(values))(values)


def _answers(schema: Schema, space: Space) -> Callable[[list[Value]], list[str]]:
    if schema.solutions is not None:
        choices = [
            (space.condition(each).run, printer(each, space, compact=True))
            for each in schema.solutions
        ]
        return lambda values: list(
            dict.fromkeys([fill(values) for holds, fill in choices if holds(values)])
        )
    readers = [space.reader(name) for name in schema.answer_names]
    if schema.family == FAMILY_SYSTEM:
        return lambda values: [f"({', '.join([str(read(values)) for read in readers])})"]
    return lambda values: list(map(str, sorted({read(values) for read in readers})))
