"""What a child does not share changes no byte that a parent gets."""

from dataclasses import replace
from datetime import date
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.families import at
from wellposed_runtime.clock import DAY
from wellposed_tutor.parents import dashboard, sharing, wording
from wellposed_tutor.parents.reports import letter, wecom
from wellposed_tutor.parents.sharing import Part, Record
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.path import atoms

TODAY, NOON = date(2026, 3, 12), at("2026-03-12T12:00Z")
FIELDS = {
    Part.MAP: ("begun", "mastered", "diagnosed"),
    Part.TIME: ("minutes",),
    Part.SCORES: ("marks", "weak"),
    Part.MISTAKES: ("mistakes",),
}
CHOICES = [frozenset(some) for size in range(5) for some in combinations(Part, size)]
IDS = [atom.id for atom in atoms.load()]

ids = st.frozensets(st.sampled_from(IDS))
times = st.integers(0, 24).map(lambda half_days: NOON - half_days * DAY // 2)
records = st.builds(
    Record,
    begun=ids,
    mastered=st.dictionaries(st.sampled_from(IDS), times),
    diagnosed=ids,
    minutes=st.lists(times, max_size=20),
    marks=st.lists(st.tuples(times, st.booleans()), max_size=30),
    weak=ids,
    mistakes=st.lists(st.tuples(times, st.sampled_from([*wording.load("en")["mistake"]]))),
)
EMPTY = Record(frozenset(), {}, frozenset(), [], [], frozenset(), [])
FULL = Record(
    begun=frozenset(IDS[1:2]),
    mastered={IDS[0]: NOON},
    diagnosed=frozenset(),
    minutes=[NOON],
    marks=[(NOON, False)],
    weak=frozenset(IDS[1:2]),
    mistakes=[(NOON, "sign-dropped")],
)


def view_of(record, parts):
    return sharing.shared(record, parts, "UTC", TODAY, over=False)


def everything_made_of(view, language="en"):
    built = dashboard.build(view, Words(language, "Ada"))
    written = letter.write(view, Words(language, "Ada", past=True), "Sam")
    notice = wecom.content(written, "reports/1")
    return built.message.SerializeToString(), built.page.text, written.html, notice


def with_parts_of(record, other, parts):
    return replace(record, **{f: getattr(other, f) for part in parts for f in FIELDS[part]})


def test_each_field_of_the_record_belongs_to_one_part():
    assert sorted(f for fields in FIELDS.values() for f in fields) == sorted(vars(EMPTY))


@pytest.mark.parametrize("parts", CHOICES[:-1], ids=lambda parts: "+".join(sorted(parts)))
@settings(max_examples=15, deadline=None)
@given(one=records, other=records, language=st.sampled_from(["en", "zh"]))
def test_records_that_differ_only_in_what_is_not_shared_give_the_same_bytes(
    parts, one, other, language
):
    first, second = view_of(one, parts), view_of(with_parts_of(other, one, parts), parts)
    assert everything_made_of(first, language) == everything_made_of(second, language)
    assert sharing.dumps(first) == sharing.dumps(second)


@pytest.mark.parametrize("part", Part)
def test_each_part_that_is_shared_shows_in_every_form(part):
    only = frozenset({part})
    forms = (everything_made_of(view_of(record, only)) for record in (EMPTY, FULL))
    assert all(one != other for one, other in zip(*forms, strict=True))


@settings(max_examples=60, deadline=None)
@given(record=records, then=st.sampled_from(CHOICES), now=st.sampled_from(CHOICES))
def test_a_stored_week_that_is_narrowed_is_as_if_the_rest_had_never_been_shared(record, then, now):
    stored = sharing.loads(sharing.dumps(view_of(record, then)))
    assert sharing.narrowed(stored, now) == view_of(record, then & now)


def test_red_tells_of_scores_so_it_needs_them_shared():
    def lights(*parts):
        built = dashboard.build(view_of(FULL, frozenset(parts)), Words("en", ""))
        return [topic.label for topic in built.message.map.topics[:3]]

    assert lights(*sharing.AT_FIRST) == ["Mastered", "Learning", "Not started"]
    assert lights(Part.MAP, Part.SCORES) == ["Mastered", "Needs help", "Not started"]
    assert lights(Part.SCORES) == []
