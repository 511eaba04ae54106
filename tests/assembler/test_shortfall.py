"""What a teacher is told when no paper exists."""

from dataclasses import fields

import pytest

from wellposed.v1 import paper_pb2
from wellposed_assembler.selection import (
    Cap,
    Gap,
    Group,
    NoSuchPaper,
    Slot,
    Source,
    Taken,
    select,
    select_twins,
)
from wellposed_assembler.selection.shortfall import MAX_RECOUNT

SOURCES = [
    Source("squares", "quadratic"),
    Source("fractions", "rational"),
    Source("lines", "linear"),
]


def group(size, *tags, level=1, source=0):
    return Group(source, 0, level, tags, True, size)


def lookup_of(ledger=0, repeats=0):
    """In every group, the first positions are in the ledger, and the next ones are repeats."""
    whys = dict(enumerate([Taken.LEDGER] * ledger + [Taken.REPEAT] * repeats))
    return lambda _, positions: [whys.get(at) for at in positions]


def refusal(groups, quotas, caps=(), **taken):
    sources = SOURCES[: 1 + max((group.source for group in groups), default=0)]
    with pytest.raises(NoSuchPaper) as caught:
        select(
            sources,
            groups,
            lookup_of(**taken),
            quotas=quotas,
            caps=caps,
            seed=0,
            robust_first=False,
        )
    return caught.value


def test_a_gap_has_the_fields_of_its_message_type():
    assert [field.name for field in fields(Gap)] == list(paper_pb2.Gap.DESCRIPTOR.fields_by_name)


def test_an_empty_pool():
    assert str(refusal([], 1)) == "The paper needs 1 item, but there is none."


def test_every_short_level_is_named_and_no_other():
    assert str(refusal([group(4), group(9, level=2)], {1: 5, 2: 9, 3: 2})).splitlines() == [
        "Level 1 needs 5 items, but there are only 4.",
        "Level 3 needs 2 items, but there is none.",
    ]


def test_the_ledger_is_counted_in_full():
    assert str(refusal([group(5000)], {1: 3}, ledger=4998)) == (
        "Level 1 needs 3 items. There are 5000, but the ledger excludes 4998, which leaves 2."
    )


@pytest.mark.capped
def test_what_a_cap_keeps_out_is_counted_exactly_up_to_a_limit():
    def gap(size):
        return refusal([group(size, "a")], {1: 3}, [Cap("a", 0, False)], ledger=7).gaps[0]

    exact, rough = gap(MAX_RECOUNT), gap(MAX_RECOUNT + 1)
    assert (exact.partly_counted, exact.taken_by_ledger) == (False, 7)
    assert (rough.partly_counted, rough.taken_by_ledger) == (True, 0)


@pytest.mark.capped
def test_a_refusal_from_a_huge_pool_says_which_counts_are_bounds():
    def half_met(_, positions):
        return [Taken.LEDGER if at % 2 else None for at in positions]

    with pytest.raises(NoSuchPaper) as caught:
        groups, caps = [group(10**9, "a")], [Cap("a", 20, False)]
        select(SOURCES[:1], groups, half_met, quotas=40, caps=caps, seed=0, robust_first=False)
    (gap,) = caught.value.gaps
    assert 0 < gap.taken_by_ledger < 100
    assert gap.taken_by_ledger + gap.taken_by_caps + 20 == 10**9
    assert gap.message == (
        f"The paper needs 40 items. There are 1000000000, but the ledger excludes at least "
        f"{gap.taken_by_ledger}, which leaves at most {10**9 - gap.taken_by_ledger}, and only 20 "
        'of those can be used with the cap of 20 on "a".'
    )


def test_only_the_caps_that_stand_in_the_way_are_blamed():
    groups = [group(20, "zero-root", "unit-root"), group(5)]
    caps = [Cap("zero-root", 1, False), Cap("unit-root", 2, False), Cap("unit-root", 0, True)]
    assert refusal(groups, {1: 6}, caps, ledger=2, repeats=1).gaps == (
        Gap(
            level=1,
            schema_name="",
            slots=(),
            needed=6,
            in_pools=25,
            taken_by_ledger=4,
            taken_as_repeats=2,
            taken_by_caps=16,
            caps=("zero-root",),
            message="Level 1 needs 6 items. There are 25, but the ledger excludes 4 and an earlier "
            "schema already has 2, which leaves 19, and only 3 of those can be used with the cap "
            'of 1 on "zero-root".',
        ),
    )


def test_levels_that_compete_for_caps_are_named_together():
    groups = [group(5, "a"), group(5, "b"), group(5, "a", level=2), group(5, level=3)]
    caps = [Cap("a", 2, False), Cap("b", 1, False)]
    (gap,) = refusal(groups, {1: 2, 2: 2, 3: 2}, caps).gaps
    assert (gap.level, gap.needed, gap.taken_by_caps, gap.caps) == (0, 4, 12, ("a", "b"))
    assert gap.message == (
        "Levels 1 and 2 need 4 items between them. There are 15, but only 3 of those can be used "
        'with the caps of 2 on "a" and 1 on "b".'
    )


def test_a_short_share_names_its_schema():
    (gap,) = refusal([group(50), group(3, source=1)], 9).gaps
    assert gap.schema_name == "fractions"
    assert gap.message == 'Schema "fractions" needs 4 items for its share, but its pool has only 3.'


def test_a_share_that_the_levels_leave_no_room_for():
    (gap,) = refusal([group(50), group(50, level=2, source=1)], {1: 5, 2: 1}).gaps
    assert (gap.taken_by_caps, gap.caps) == (0, ())
    assert gap.message == (
        'Schema "fractions" needs 3 items for its share. Its pool has 50, but only 1 of those can '
        "be used with the quota of 1 for level 2."
    )


def test_a_level_that_one_schema_cannot_fill_within_its_share():
    groups = [group(9), group(9, level=2, source=1), group(9, level=2, source=2)]
    assert str(refusal(groups, {1: 3, 2: 2})) == (
        "Level 1 needs 3 items. There are 9, but only 2 of those can be used with a share of "
        '1 or 2 for "squares".'
    )


def test_slots_without_twins_are_named_by_number():
    tagged = Slot("quadratic", 1, ("unit-root",))
    slots = [tagged, Slot("quadratic", 1, ()), tagged, Slot("rational", 4, ())]
    groups = [group(3, "unit-root"), group(9)]
    with pytest.raises(NoSuchPaper) as caught:
        select_twins(SOURCES, groups, lookup_of(repeats=2), slots=slots, seed=0, robust_first=False)
    assert [(gap.slots, gap.level) for gap in caught.value.gaps] == [((1, 3), 1), ((4,), 4)]
    assert str(caught.value).splitlines() == [
        'Items 1 and 3 need 2 twins (quadratic, level 1, tagged "unit-root"). There are 3, but the '
        "original paper or an earlier schema already has 2, which leaves 1.",
        "Item 4 needs 1 twin (rational, level 4, no tags), but there is none.",
    ]
