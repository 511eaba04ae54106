"""Which combinations are candidates, how they are sampled, and that any slice builds alone."""

import pickle
import re
from collections import Counter

import pytest

from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan, planning
from wellposed_generator.expansion.shuffle import shuffled
from wellposed_generator.schema import Schema, SchemaError, load

QUADRATIC = load(bundled.source("quadratic"))


def schema_with(clauses: str, statement: str = "x = {r}") -> Schema:
    return load(f'schema "s" family linear ask "{{poly}}" statement "{statement}"\n{clauses}')


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5, 255, 256, 257, 1000])
def test_the_shuffle_is_a_permutation(size: int) -> None:
    assert sorted(shuffled(size)) == list(range(size))


@pytest.mark.parametrize("limit", [171, 172, 361, 10**30])
def test_a_limit_that_is_not_exceeded_gives_everything(limit: int) -> None:
    assert plan(QUADRATIC, limit) == plan(QUADRATIC, 0)
    assert not plan(QUADRATIC, limit).sampled


@pytest.mark.parametrize("limit", [1, 50, 170])
def test_a_sample_has_exactly_the_limit_in_order(limit: int) -> None:
    sample = plan(QUADRATIC, limit)
    assert sample.sampled
    assert len(sample.indices) == limit
    assert list(sample.indices) == sorted(set(sample.indices) & set(plan(QUADRATIC, 0).indices))


def test_the_sample_and_its_ids_change_only_with_the_revision() -> None:
    sample = plan(QUADRATIC, 4).indices
    assert (list(sample), build(QUADRATIC, sample)[0].id) == ([29, 61, 64, 227], "7037e37c5a7ebb53")


def test_a_sample_spreads_over_every_variable_of_a_huge_space() -> None:
    schema = schema_with(
        "answer { r: int in [0, 3] } param { wide: int in [1, 10^40]  s: int in [0, 3] }",
        "x = {r + 2} + {wide} + {s + 2}",
    )
    items = build(schema, plan(schema, 3200).indices)
    rows = [list(map(int, re.findall(r"\d+", item.statement))) for item in items]
    cells = Counter((r, wide > 10**40 // 2, s) for r, wide, s in rows)
    assert len(cells) == 32
    assert all(60 < count < 140 for count in cells.values())


def test_all_of_too_large_a_space_is_refused_before_any_is_tried() -> None:
    with pytest.raises(SchemaError, match="10,000,000 combinations"):
        plan(schema_with("answer { r: int in [0, 10^7] }"), 0, tick=pytest.fail)


def test_the_search_ends_at_the_most_combinations(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(planning, "MAX_COMBINATIONS", 1000)
    wide = "answer { r: int in [1, 10^9] }"
    short = plan(schema_with(wide + "require { r < 10^8 }"), 500)
    assert short.sampled
    assert 50 < len(short.indices) < 150
    with pytest.raises(SchemaError, match="none of those tried"):
        plan(schema_with(wide + "require { r < 0 }"), 500)


@pytest.mark.parametrize("limit", [0, 10])
def test_a_tick_can_end_a_search_that_finds_nothing(limit: int) -> None:
    ticks = iter(range(2))

    def tick() -> None:
        if next(ticks, None) is None:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        plan(schema_with("answer { r: int in [1, 10^7] } require { r < 0 }"), limit, tick)


def test_any_slice_builds_alone_from_a_copy_of_the_schema() -> None:
    indices = plan(QUADRATIC, 0).indices
    copy, part = pickle.loads(pickle.dumps((QUADRATIC, indices[100:120])))
    assert build(copy, part) == build(QUADRATIC, indices)[100:120]


@pytest.mark.parametrize(
    ("clauses", "statement"),
    [
        ("param { unused: 1 / r }", "x = {r}"),
        ("param { d: 2 * r }", "x = {1 / d}"),
        ('solution "{1 / r}"', "x = {r}"),
        ('tags { "t": when 1 / r > 0 }', "x = {r}"),
    ],
)
def test_dividing_by_zero_anywhere_leaves_the_combination_out(clauses: str, statement: str) -> None:
    schema = schema_with("answer { r: int in [-1, 1] } " + clauses, statement)
    assert list(plan(schema, 0).indices) == [0, 2]


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("r^r^r^r", "1,000 digits, where r = 3"),
        ("(1/r)^(10^500)", "1,000 digits, where r = 2"),
        ("5 * 10^999 * r", "1,000 digits, where r = 2"),
        ("4^(1/r)", "expected a whole number, where r = 2"),
    ],
)
def test_a_fault_that_needs_values_names_them(expression: str, words: str) -> None:
    schema = schema_with(f"answer {{ r: int in [1, 9] }}\nparam {{ a: {expression} }}")
    with pytest.raises(SchemaError, match=words) as caught:
        plan(schema, 0)
    assert caught.value.line == 3


def test_a_requirement_guards_a_value_that_would_be_too_large() -> None:
    schema = schema_with("answer { r: int in [998, 2000] } param { a: 10^r } require { r < 1000 }")
    assert len(plan(schema, 0).indices) == 2


def test_too_long_a_statement_is_refused() -> None:
    schema = schema_with("answer { r: 10^999 }", "{r}x + {r} = {r}")
    with pytest.raises(SchemaError, match="2,000 characters"):
        build(schema, plan(schema, 0).indices)
