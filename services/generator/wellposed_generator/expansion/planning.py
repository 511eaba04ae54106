"""Decides which combinations of a schema go to the verifiers."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from wellposed_generator.expansion.shuffle import shuffled
from wellposed_generator.expansion.space import Space
from wellposed_generator.schema import Schema, SchemaError
from wellposed_generator.schema.limits import MAX_COMBINATIONS
from wellposed_generator.schema.model import Enumerated

_TICK_EVERY = 2048


@dataclass(frozen=True, slots=True)
class Plan:
    # The numbers of the candidates' combinations, in ascending order.
    indices: Sequence[int]
    # Whether they are a sample, and not known to be all.
    sampled: bool


def plan(schema: Schema, limit: int, tick: Callable[[], None] | None = None) -> Plan:
    """Finds all candidates, or a fixed sample of `limit` if there are more. 0 means all.

    The sample is shorter only if 10 million combinations were tried without filling it. `tick`
    is called every few thousand combinations, and can raise to end the search.
    """
    if limit < 0:
        raise ValueError("the limit cannot be negative")
    space = Space(schema)
    too_many = space.size > MAX_COMBINATIONS
    if too_many and limit == 0:
        raise _refusal(schema, "expected smaller domains, or a limit on the candidates to sample")
    if not too_many and (limit == 0 or space.size <= limit):
        everything = space.candidates(_ticking(range(space.size), tick))
        return Plan(array("Q", everything), sampled=False)

    tried = islice(shuffled(space.size), MAX_COMBINATIONS)
    candidates = space.candidates(_ticking(tried, tick))
    found = sorted(islice(candidates, min(limit, MAX_COMBINATIONS)))
    if too_many and not found:
        raise _refusal(schema, "none of those tried is a candidate; expected a looser 'require'")
    sampled = too_many or next(candidates, None) is not None
    return Plan(array("Q", found) if space.size <= 1 << 64 else tuple(found), sampled)


def first_candidates(schema: Schema, count: int, tick: Callable[[], None]) -> Sequence[int]:
    """The start of a plan that is not sampled, without the work of finding the rest."""
    space = Space(schema)
    return array("Q", islice(space.candidates(_ticking(range(space.size), tick)), count))


def _ticking(numbers: Iterable[int], tick: Callable[[], None] | None) -> Iterable[int]:
    if tick is None:
        return numbers

    def runs(rest: Iterator[int]) -> Iterator[list[int]]:
        while run := list(islice(rest, _TICK_EVERY)):
            tick()
            yield run

    return chain.from_iterable(runs(iter(numbers)))


def _refusal(schema: Schema, advice: str) -> SchemaError:
    enumerated = (each for each in schema.variables if isinstance(each, Enumerated))
    widest = max(enumerated, key=lambda each: each.size)
    message = f"the schema is over the limit of {MAX_COMBINATIONS:,} combinations to try; {advice}"
    return SchemaError(*widest.at, message)
