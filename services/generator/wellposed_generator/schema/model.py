"""What a schema says, once it is read and checked."""

from dataclasses import dataclass

from wellposed.v1.item_pb2 import Family, Verdict
from wellposed_generator.schema.errors import Position
from wellposed_generator.schema.expressions import Expression, Value
from wellposed_generator.schema.trees import Template

# Pairs of a language code and the text in that language.
Translations = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Enumerated:
    """A variable that takes each of its values in turn."""

    name: str
    at: Position
    values: range | tuple[Value, ...]

    @property
    def size(self) -> int:
        # len() fails on a range of more than 2^63 values.
        if isinstance(self.values, range):
            return self.values.stop - self.values.start
        return len(self.values)


@dataclass(frozen=True, slots=True)
class Derived:
    """A variable that follows from earlier ones."""

    name: str
    at: Position
    expression: Expression


Variable = Enumerated | Derived


@dataclass(frozen=True, slots=True)
class TagRule:
    name: str
    cap: int | None
    soft: bool
    condition: Expression


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    translations: Translations
    weight: int
    condition: Expression


# Compared and hashed by identity, which makes it a cheap key for its compiled form.
@dataclass(frozen=True, slots=True, eq=False)
class Schema:
    """A whole schema, with its family's built-in statement, tags and reasons filled in."""

    name: str
    family: Family.ValueType
    # The school year that it suits, if the schema says.
    grade: int | None
    title: str
    titles: Translations
    prompt: str
    prompts: Translations
    # In the order of their declaration.
    variables: tuple[Variable, ...]
    requirements: tuple[Expression, ...]
    # The first whose condition holds is printed. The last has none, and all have the same letters.
    statements: tuple[Template, ...]
    # Each counts where its condition holds. None if the answers are the values of `answer_names`.
    solutions: tuple[Template, ...] | None
    answer_names: tuple[str, ...]
    allow: tuple[Verdict.ValueType, ...]
    tags: tuple[TagRule, ...]
    reasons: tuple[Reason, ...]

    @property
    def unknowns(self) -> tuple[str, ...]:
        return self.statements[0].letters
