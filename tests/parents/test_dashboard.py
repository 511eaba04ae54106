"""A week's figures on the family's clock, and the page that shows them."""

import base64
import hashlib
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from support.families import at
from wellposed.v1.dashboard_pb2 import Dashboard
from wellposed_tutor.guard import Gate, figures
from wellposed_tutor.guard.passes import Unscreened
from wellposed_tutor.parents import dashboard, sharing, wording
from wellposed_tutor.parents.sharing import Map, Part, Record, Scores, Shared, Time
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.path import atoms

IDS = [atom.id for atom in atoms.load()]
EMPTY = Record(frozenset(), {}, frozenset(), [], [], frozenset(), [])
WEEK = Shared(
    date(2026, 12, 28),
    Map(begun=IDS[2:4], mastered=IDS[:2], new=IDS[1:2]),
    Time([18, 0, 25], week_before=30, streak=1),
    Scores(6, 8, 3, 6),
    ["sign-dropped"],
    weak=IDS[3:4],
)


def week(zone, day, over=False, **record):
    day = date.fromisoformat(day)
    return sharing.shared(replace(EMPTY, **record), frozenset(Part), zone, day, over=over)


def time_spent(zone, day, *moments, over=False):
    return week(zone, day, over, minutes=list(map(at, moments))).time


def test_the_week_begins_at_the_familys_own_midnight():
    moments = "2026-03-08T15:59Z", "2026-03-08T16:00Z"
    assert time_spent("Asia/Shanghai", "2026-03-09", *moments) == Time([1], 1, 2)
    assert time_spent("UTC", "2026-03-09", *moments) == Time([0], 2, 1)


@pytest.mark.parametrize(
    ("zone", "sunday", "first", "last", "next_week"),
    [
        ("America/New_York", "2026-03-08", "03-08T05:00", "03-09T03:59", "03-09T04:00"),
        ("America/New_York", "2026-11-01", "11-01T04:00", "11-02T04:59", "11-02T05:00"),
        # This Sunday has no midnight.
        ("America/Santiago", "2026-09-06", "09-06T04:00", "09-07T02:59", "09-07T03:00"),
    ],
)
def test_a_day_on_which_the_clocks_change_is_one_day(zone, sunday, first, last, next_week):
    moments = [at(f"2026-{moment}Z") for moment in (first, last, next_week)]
    found = week(zone, sunday, True, minutes=moments, marks=[(m, True) for m in moments])
    assert (found.time, found.scores.questions) == (Time([0] * 6 + [2], 0, 1), 2)


def test_a_streak_crosses_weeks_and_is_broken_only_by_a_day_that_is_over():
    days = [f"2026-03-{day:02}T12:00Z" for day in (5, 7, 8, 9)]
    assert time_spent("UTC", "2026-03-09", *days).streak == 3
    assert time_spent("UTC", "2026-03-10", *days).streak == 3
    assert time_spent("UTC", "2026-03-10", *days, over=True).streak == 0
    assert time_spent("UTC", "2026-03-11", *days).streak == 0


def test_a_week_takes_credit_only_for_what_was_learned_in_it():
    days = {"earlier": "01", "new": "03", "known": "03", "later": "09"}
    mastered = {atom: at(f"2026-03-{day}T12:00Z") for atom, day in days.items()}
    found = week("UTC", "2026-03-08", True, mastered=mastered, diagnosed=frozenset({"known"}))
    assert found.map == Map(["later"], ["earlier", "known", "new"], ["new"])


def test_the_dashboard_leads_with_growth_and_shows_position_and_time():
    built = dashboard.build(WEEK, Words("en", "Ada"))
    seen = built.message
    assert seen.headline == "Ada mastered a new topic this week."
    assert seen.growth[1:] == [
        "75% of answers were right, up from 50% the week before.",
        "Practice time is up by 13 minutes on the week before.",
    ]
    assert (seen.map.mastered, seen.time.minutes, seen.time.streak) == (2, 43, 1)
    assert [topic.atom for topic in seen.map.topics if topic.current] == [f"atoms/{IDS[2]}"]
    body = built.page.text.partition("<body>")[2]
    texts = [
        seen.headline,
        *seen.growth,
        "<b>43</b> minutes",
        f"2 of {len(IDS)}",
        *seen.blind_spots,
    ]
    places = [body.index(text) for text in texts]
    assert places == sorted(places) and "28 Dec – 3 Jan" in body


def test_a_worse_week_is_not_held_against_the_child():
    worse = replace(WEEK, map=None, time=Time([5], 90, 1), scores=Scores(1, 8, 6, 6))
    seen = dashboard.build(worse, Words("en", "")).message
    assert (seen.headline, seen.growth) == ("Your child made time for algebra this week.", [])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_light_has_a_shape_and_a_word_of_its_own(language):
    page = dashboard.build(WEEK, Words(language, "Ada")).page.text
    tiles = set(re.findall(r'<li class="(\w+)".*?(<svg.*?</svg>)\s*([^<]+)', page, re.S))
    assert {colour for colour, _, _ in tiles} == {"green", "amber", "red", "off"}
    assert [len(set(column)) for column in zip(*tiles, strict=True)] == [4, 4, 4]


def test_the_page_is_escaped_and_admits_nothing_but_its_own_style():
    page = dashboard.build(WEEK, Words("en", '<img src="x">{when}')).page.text
    assert "&lt;img src=&#34;x&#34;&gt;{when} mastered" in page
    assert not re.search(
        r"<(img|script|link|a|form)\b| style=|url\(|//", page.replace("<style", "")
    )
    [style] = re.findall("<style>(.*)</style>", page, re.S)
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    [policy] = re.findall('Content-Security-Policy" content="(.*?)"', page)
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest}';")


def test_both_languages_have_the_same_sentences_and_none_holds_a_figure():
    def entries(language):
        sections = wording.load(language).items()
        return {(name, key): text for name, section in sections for key, text in section.items()}

    english, chinese = entries("en"), entries("zh")
    assert english.keys() == chinese.keys()
    for key, text in [*english.items(), *chinese.items()]:
        for form in text.values() if isinstance(text, dict) else [str(text)]:
            assert Gate.prose(form).text, key


def test_every_mistake_that_the_manual_names_has_words_for_a_parent():
    manual = (Path(__file__).parents[2] / "docs/working.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([a-z-]+)` \|", manual, re.M)) == set(
        wording.load("en")["mistake"]
    )


def test_the_childs_page_takes_no_text_that_has_not_passed():
    for prose, value in [("It is {x}.", "7"), ("It is 7.", 1)]:
        with pytest.raises(Unscreened):
            figures.filled(prose, {"x": value})
    for message, words in [(Dashboard(headline="x = 7"), {}), (Dashboard(), {"title": "x = 7"})]:
        with pytest.raises(Unscreened):
            figures.page("wellposed_tutor.parents", "dashboard", message, [], words)
    assert "= 7" not in dashboard.build(WEEK, Words("en", "x = 7")).page.text
