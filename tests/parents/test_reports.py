"""A weekly report: when it is made, what it says, and what a model may do to it."""

import pytest
from sqlalchemy import select

from support.families import add_family, add_work, at
from support.models import ScriptedModel, as_json
from wellposed.v1 import people_pb2
from wellposed.v1.events_pb2 import ReportCreated
from wellposed.v1.report_pb2 import ListReportsRequest
from wellposed_runtime.models.client import connected
from wellposed_runtime.models.settings import ModelSettings
from wellposed_tutor.parents import store as families
from wellposed_tutor.parents.reports import polish, schedule, store
from wellposed_tutor.parents.sharing import AT_FIRST, Part
from wellposed_tutor.people import links
from wellposed_tutor.people.tables import parent_links
from wellposed_tutor.storage import outbox

WEDNESDAY, MONDAY = at("2026-03-04T17:00Z"), at("2026-03-09T12:00Z")


async def listed(database):
    return (await database.read(store.page, ListReportsRequest()))[0]


async def weeks_at(database, moment):
    await schedule.make_due(database, None, at(moment))
    return [report.week_start for report in await listed(database)]


async def reported(database, parts=AT_FIRST, model=None, mistake="sign-dropped", **link):
    link = await database.write(add_family, **link)
    work = {"minutes": 35, "mastered": ["one-step-add", "one-step-multiply"]}
    marks = [True, *[mistake] * 5]
    await database.write(add_work, link.child.name, WEDNESDAY, **work, marks=marks)
    await database.write(families.choose, link.learner_id, frozenset(parts))
    for now in (WEDNESDAY, MONDAY):
        await schedule.make_due(database, model, now)
    return link, (await listed(database))[-1]


async def test_one_is_made_each_monday_morning_on_the_familys_clock(own_store):
    await own_store.write(add_family, time_zone="America/New_York")
    assert await weeks_at(own_store, "2026-03-04T17:00Z") == []
    # The clocks went forward on the Sunday, so eight o'clock is at noon and no longer at one.
    assert await weeks_at(own_store, "2026-03-09T11:59Z") == []
    assert await weeks_at(own_store, "2026-03-09T12:00Z") == ["2026-03-02"]
    assert await weeks_at(own_store, "2026-03-15T23:00Z") == ["2026-03-02"]
    assert await weeks_at(own_store, "2026-04-08T12:00Z") == ["2026-03-02", "2026-03-30"]


async def test_moving_to_another_time_zone_neither_repeats_nor_hurries_a_week(own_store):
    link = (await own_store.write(add_family, time_zone="Asia/Shanghai")).message
    await weeks_at(own_store, "2026-03-04T17:00Z")
    assert await weeks_at(own_store, "2026-03-09T00:00Z") == ["2026-03-02"]
    link.time_zone = "Pacific/Honolulu"
    await own_store.write(links.save, people_pb2.SaveParentLinksRequest(parent_links=[link]))
    assert await weeks_at(own_store, "2026-03-10T00:00Z") == ["2026-03-02"]
    assert await weeks_at(own_store, "2026-03-16T00:00Z") == ["2026-03-02"]
    assert await weeks_at(own_store, "2026-03-16T18:00Z") == ["2026-03-02", "2026-03-09"]


async def test_a_time_zone_that_only_a_newer_replica_knows_holds_up_no_other_link(own_store):
    odd = await own_store.write(add_family)
    await own_store.write(add_family)
    odd.message.time_zone = "Newly/Named"
    change = parent_links.update().filter_by(id=odd.id)
    await own_store.write(
        lambda c: c.execute(change.values(record=odd.message.SerializeToString()))
    )
    assert await schedule.make_due(own_store, None, WEDNESDAY) == 2
    assert await schedule.make_due(own_store, None, WEDNESDAY) == 0
    assert await weeks_at(own_store, "2026-03-09T12:00Z") == ["2026-03-02"]


async def test_it_says_what_was_learned_the_blind_spots_and_the_next_step(own_store):
    link, report = await reported(own_store, Part, display_name="Sam")
    assert report.subject == "Ada’s week in algebra, 2 Mar – 8 Mar"
    greeting, headline, learned, practice, blind, step, _ = report.text.split("\n\n")
    assert (greeting, headline) == ("Dear Sam,", "Ada mastered 2 new topics last week.")
    assert "multiplying and dividing" in learned
    assert "35 minutes" in practice and "1 out of 6" in practice
    assert "“Two-step equations” is proving tricky" in blind and "losing a minus sign" in blind
    assert "carry on with “Two-step equations”" in step

    [payload] = await own_store.read(lambda c: c.scalars(select(outbox.table.c.payload)).all())
    event = ReportCreated.FromString(payload)
    names = {"report": report.name, "parent": link.message.parent, "learner": link.child.name}
    envelope = {"event_id": event.event_id, "tenant": "default", "time": event.time}
    assert event == ReportCreated(**envelope, **names, week_start="2026-03-02")


async def test_what_the_child_takes_back_goes_from_stored_reports_too(own_store):
    link, before = await reported(own_store, Part)
    other, never = await reported(own_store, mistake="wrong-inverse")
    await own_store.write(families.choose, link.learner_id, AT_FIRST)
    await own_store.write(families.choose, other.learner_id, frozenset(Part))
    after, later = await listed(own_store)
    assert before.text != after.text == never.text == later.text
    assert after.html == never.html


async def test_a_model_polishes_words_and_sees_and_changes_no_figure(own_store):
    replies = [
        "Lovely news: {Name} mastered {count} new topics {when}!",
        "{Name} will not carry on with “{topic}”.",
        "Good news: “{topic}” is proving tricky, and needs a little more time.",
        "{Name} practised for 900 minutes in all.",
    ]
    with ScriptedModel() as server:
        server.script = "\n".join(replies)
        async with connected(ModelSettings(server.url, seconds=25)) as model:
            link, polished = await reported(own_store, Part, model)
            server.script = as_json({}, 500)
            _, plain = await reported(own_store, Part, model)
    old = "Ada mastered 2 new topics last week."
    new = "Lovely news: Ada mastered 2 new topics last week!"
    assert polished.text == plain.text.replace(old, new) != plain.text
    prompt = server.requests[0].prompt
    assert not any(map(str.isdigit, prompt)) and "Ada" not in prompt and "Two-step" not in prompt
    await own_store.write(families.choose, link.learner_id, AT_FIRST)
    assert old in (await listed(own_store))[0].text


@pytest.mark.parametrize(
    ("new", "faithful"),
    [
        ("好消息：{Name}{when}新掌握了 {count} 个知识点！", True),
        ("{Name}{when}新掌握了 {count}0 个知识点。", False),
        ("{Name}{when}新掌握了 {count} 百个知识点。", False),
        ("{Name}{when}只新掌握了 {count} 个知识点。", False),
        ("{Name}{when}新掌握了 {count.real} 个知识点。", False),
        ("{Name}{when}新掌握了个知识点。", False),
    ],
)
def test_a_rewording_may_add_warmth_and_nothing_else(new, faithful):
    assert polish.is_faithful(new, "{Name}{when}新掌握了 {count} 个知识点。", "zh") == faithful
