"""Builds the items of a schema's candidates."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import compress, starmap

from wellposed.v1.events_pb2 import CandidatesProposed
from wellposed.v1.item_pb2 import FAMILY_SYSTEM, Item
from wellposed_generator.expansion.printing import Printer, printer
from wellposed_generator.expansion.space import Space
from wellposed_generator.expansion.table import Table
from wellposed_generator.schema import Schema, SchemaError
from wellposed_generator.schema.expressions import Value

_EASIEST, _HARDEST = 1, 5


def build(schema: Schema, indices: Sequence[int]) -> list[Item]:
    """The items for any part of a plan's indices. Each depends on its own index alone."""
    return list(propose(schema, indices).items)


def propose(schema: Schema, indices: Sequence[int]) -> CandidatesProposed:
    """The same items, made in the message that carries them."""
    space, fill = _compiled(schema)
    try:
        return fill(space.table(indices))
    except SchemaError as error:
        if len(indices) == 1:
            raise space.with_values(error, indices[0]) from None
        # Only a candidate by itself shows that the fault is its own.
        for index in indices:
            propose(schema, [index])
        raise


def values_of(schema: Schema, index: int) -> dict[str, Value]:
    """A candidate's variables in their order, less those that a built-in family adds."""
    space = Space(schema)
    table = space.table([index])
    names = (variable.name for variable in schema.variables if not variable.name.startswith("_"))
    return {name: value for name in names for value in table.evaluate(space.variable(name))}


# A job builds hundreds of batches from one schema.
@lru_cache(maxsize=16)
def _compiled(schema: Schema) -> tuple[Space, Callable[[Table], CandidatesProposed]]:
    space = Space(schema)
    statements_of = _statements(schema, space)
    answers_of = _answers(schema, space)
    conditions = [space.closure(reason.condition) for reason in schema.reasons]
    conditions += [space.closure(tag.condition) for tag in schema.tags]

    # Parsing the fields that many items share costs far less than setting them.
    @lru_cache(maxsize=1024)
    def shared_fields(*holds: bool) -> bytes:
        reasons = list(compress(schema.reasons, holds))
        level = _EASIEST + sum(reason.weight for reason in reasons)
        item = Item(
            prompt=schema.prompt,
            unknowns=schema.unknowns,
            family=schema.family,
            allow=schema.allow,
            level=min(max(level, _EASIEST), _HARDEST),
            reasons=[reason.text for reason in reasons],
            tags=[tag.name for tag in compress(schema.tags, holds[len(schema.reasons) :])],
        )
        return CandidatesProposed(items=[item]).SerializeToString()

    def fill(table: Table) -> CandidatesProposed:
        holds = table.rows(list(map(table.evaluate, conditions)))
        # Messages that are written one after another are read as one, with all their items.
        message = CandidatesProposed.FromString(b"".join(starmap(shared_fields, holds)))
        rows = zip(message.items, statements_of(table), answers_of(table), strict=True)
        for item, statement, answers in rows:
            item.id = blake2b(statement.encode(), digest_size=8).hexdigest()
            item.statement = statement
            item.answers.extend(answers)
        return message

    return space, fill


def _statements(schema: Schema, space: Space) -> Printer:
    *others, (_, last) = [(space.condition(t), printer(t, space)) for t in schema.statements]
    if not others:
        return last

    def choose(table: Table) -> list[str]:
        texts: dict[int, str] = {}
        rows = list(range(table.length))
        for condition, fill in others:
            holds = list(table.evaluate(condition))
            texts.update(zip(compress(rows, holds), fill(table.where(holds)), strict=True))
            rest = [not each for each in holds]
            rows, table = list(compress(rows, rest)), table.where(rest)
        texts.update(zip(rows, last(table), strict=True))
        return [texts[row] for row in range(len(texts))]

    return choose


def _answers(schema: Schema, space: Space) -> Callable[[Table], Iterable[list[str]]]:
    if schema.solutions is None:
        variables = list(map(space.variable, schema.answer_names))

        def values(table: Table) -> Iterable[list[str]]:
            rows = table.rows(list(map(table.evaluate, variables)))
            if schema.family == FAMILY_SYSTEM:
                return ([f"({', '.join(map(str, row))})"] for row in rows)
            return ([*map(str, sorted({*row}))] for row in rows)

        return values
    choices = [(space.condition(t), printer(t, space, compact=True)) for t in schema.solutions]

    def solutions(table: Table) -> Iterable[list[str]]:
        found: list[dict[str, None]] = [{} for _ in range(table.length)]
        for condition, fill in choices:
            holds = list(table.evaluate(condition))
            for answers, text in zip(compress(found, holds), fill(table.where(holds)), strict=True):
                answers[text] = None
        return map(list, found)

    return solutions
