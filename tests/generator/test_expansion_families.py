"""The built-in quadratic and rational models, and the bundled schemas that use them."""

from collections import Counter
from fractions import Fraction

import pytest

from wellposed.v1.item_pb2 import Item
from wellposed_generator import bundled
from wellposed_generator.expansion import build, describe, plan
from wellposed_generator.schema import load


def items_of(text: str) -> list[Item]:
    schema = load(text)
    return build(schema, plan(schema, 0).indices)


def quadratic(a: object, b: object, c: object, more: str = "") -> Item:
    head = 'schema "s" family quadratic ask "{poly}" solution none'
    (item,) = items_of(f"{head} param {{ a: {a}  b: {b}  c: {c} }} {more}")
    return item


QUADRATICS = items_of(bundled.source("quadratic"))
RATIONALS = items_of(bundled.source("rational"))


def test_the_bundled_schemas_have_their_sizes() -> None:
    assert len({item.id for item in QUADRATICS}) == len(QUADRATICS) == 171
    assert len({item.id for item in RATIONALS}) == len(RATIONALS) == 312


@pytest.mark.parametrize("name", ["", "cubic", "quadratic.kiln", "../bundled/quadratic"])
def test_a_bundled_name_is_not_a_path(name: str) -> None:
    with pytest.raises(KeyError):
        bundled.source(name)


def test_every_level_has_ten_quadratics_without_a_hard_cap() -> None:
    free = [item for item in QUADRATICS if not {"zero-root", "no-linear-term"} & set(item.tags)]
    levels = Counter(item.level for item in free)
    assert all(levels[level] >= 10 for level in range(1, 6))
    assert sum(item.level == 1 and not item.tags for item in QUADRATICS) >= 10


def test_the_lower_levels_have_every_pattern_of_signs() -> None:
    easy = [item for item in QUADRATICS if item.level <= 2 and "0" not in item.answers]
    negatives = Counter(sum(root.startswith("-") for root in item.answers) for item in easy)
    assert all(negatives[count] >= 20 for count in range(3))


def test_the_rational_items_have_every_level() -> None:
    assert {item.level for item in RATIONALS} == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("name", ["quadratic", "quadratic_fractions", "rational"])
def test_tags_and_reasons_agree_with_the_roots(name: str) -> None:
    for item in items_of(bundled.source(name)):
        roots = [Fraction(answer) for answer in item.answers]
        expected = {
            "both-negative": len(roots) == 2 and max(roots) < 0,
            "no-linear-term": len(roots) == 2 and sum(roots) == 0,
            "unit-root": 1 in map(abs, roots),
            "zero-root": 0 in roots,
        }
        assert item.tags == [tag for tag, holds in expected.items() if holds]
        assert ("a root is a fraction" in item.reasons) == ("/" in "".join(item.answers))


def test_the_built_in_caps_are_declared() -> None:
    tags = describe(load(bundled.source("quadratic"))).tags
    assert [(tag.name, tag.cap, tag.soft) for tag in tags] == [
        ("both-negative", 3, True),
        ("no-linear-term", 1, False),
        ("unit-root", 3, True),
        ("zero-root", 1, False),
    ]


@pytest.mark.parametrize(
    ("coefficients", "level"),
    [
        ((1, -5, 6), 1),
        ((1, 9, 0), 1),
        ((1, 1, -6), 2),
        ((1, 0, -81), 2),
        ((10, -50, 60), 2),
        (("1/2", "-5/2", 3), 2),
        ((2, -3, 1), 3),
        ((1, -17, 72), 4),
        ((1, 1, -72), 5),
    ],
)
def test_a_quadratic_has_the_level_of_its_work(
    coefficients: tuple[object, ...], level: int
) -> None:
    assert quadratic(*coefficients).level == level


def test_irrational_roots_are_harder_where_they_are_allowed() -> None:
    assert quadratic(1, -4, 1, "allow irrational-roots").reasons == ["the roots are irrational"]


def test_a_degenerate_quadratic_is_left_to_the_verifier() -> None:
    assert quadratic(0, 2, -4).statement == "2x - 4 = 0"
    nothing = quadratic(0, 0, 0)
    assert (nothing.statement, nothing.unknowns) == ("0 = 0", ["x"])


def test_a_rational_equation_with_a_forbidden_root_is_left_to_the_verifier() -> None:
    assert len(items_of(bundled.source("rational").replace("root != k", ""))) == 338


def test_an_author_adds_to_the_tags_and_replaces_the_reasons() -> None:
    own = 'tags { "mine": when a > 0  "unit-root": when a < 0 } difficulty { "hard": +3 }'
    item = quadratic(1, 1, 0, own)
    assert (item.tags, item.reasons, item.level) == (["mine", "zero-root"], ["hard"], 4)


def test_a_statement_of_ones_own_has_no_built_in_model() -> None:
    item = quadratic(2, 0, 8, 'statement "{a}t^2 = {c}"')
    assert (item.statement, item.unknowns, item.tags, item.level) == ("2t^2 = 8", ["t"], [], 1)
