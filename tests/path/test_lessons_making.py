"""Reuse, the model's framing, stories, and falling back to the standard lesson."""

import asyncio
import html
from dataclasses import replace

import pytest
import sqlalchemy as sa

from support.models import ScriptedModel, as_json
from wellposed.client import AsyncClient
from wellposed_runtime.database import Database, engines
from wellposed_runtime.models.client import connected
from wellposed_runtime.models.settings import ModelSettings
from wellposed_tutor.guard import Gate, lessons
from wellposed_tutor.guard.passes import Unscreened
from wellposed_tutor.path import atoms
from wellposed_tutor.path.lessons import content, making, standard
from wellposed_tutor.path.lessons.making import Maker, Visit
from wellposed_tutor.path.lessons.tables import boards
from wellposed_tutor.tables import layout

ATOM = atoms.load()["one-step-multiply"]
VISIT = Visit(None, ATOM, "first", "en", frozenset())
LESSON = standard.lesson(ATOM.id, "first", "en")
OPENING = "Let's look at this together. Take your time."


@pytest.fixture
async def maker(private_address, tmp_path):
    database = Database(engines.from_url(f"sqlite:///{tmp_path}/tutor.db"), layout)
    await database.migrate()
    async with AsyncClient(private_address) as peers:
        yield Maker(database, peers, seconds=60)
    await database.close()


@pytest.fixture
async def nobody(tmp_path):
    """Peers that are away."""
    async with AsyncClient(f"unix:{tmp_path}/gone", patience=0) as peers:
        yield peers


@pytest.fixture
def server():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def voiced(maker, server):
    async with connected(ModelSettings(server.url, seconds=60)) as model:
        yield replace(maker, model=model)


def text_of(page):
    return html.unescape(page.html.text)


def assert_standard(page):
    assert not page.interactive
    assert "<script" not in page.html.text
    assert LESSON.explanation.why in text_of(page)
    assert all(example.result[0].mathml in page.html.text for example in LESSON.examples)


async def test_a_lesson_is_reused_by_a_replica_that_cannot_even_reach_the_verifier(maker, nobody):
    made = await maker.page(VISIT, interactive=True)
    assert made.interactive
    assert await Maker(maker.database, nobody, seconds=60).page(VISIT, interactive=True) == made


async def test_a_prepared_lesson_needs_neither_the_verifier_nor_the_model(voiced, server, nobody):
    server.script = OPENING
    assert [await voiced.prepare(LESSON), await voiced.prepare(LESSON)] == [True, False]
    page = await replace(voiced, peers=nobody).page(VISIT, interactive=True)
    assert page.interactive and OPENING in text_of(page)
    assert len(server.requests) == 1


async def test_without_the_verifier_a_learner_gets_the_standard_lesson(maker, nobody):
    assert_standard(await replace(maker, peers=nobody).page(VISIT, interactive=True))


async def test_a_verifier_that_hangs_is_not_waited_for(maker, monkeypatch):
    monkeypatch.setattr(maker.peers.verifier, "Verify", lambda _: asyncio.Event().wait())
    assert_standard(await replace(maker, seconds=0.2).page(VISIT, interactive=True))


async def test_mathematics_that_fails_verification_is_neither_shown_nor_kept(maker, monkeypatch):
    right = making.proposal(ATOM.id, "3x = 45")
    states = (s if s.moves else replace(s, pans=(("x",), ("987",))) for s in right.states)
    wrong = replace(right, states=tuple(states))
    monkeypatch.setattr(making, "proposal", lambda *_: wrong)
    page = await maker.page(VISIT, interactive=True)
    assert_standard(page)
    assert "<mn>987</mn>" not in page.html.text
    assert await maker.database.read(lambda c: c.execute(sa.select(boards)).all()) == []


@pytest.mark.parametrize(("language", "opening"), [("en", OPENING), ("zh", "别着急，我们慢慢来。")])
async def test_a_model_writes_the_framing_and_sees_no_number(voiced, server, language, opening):
    server.script = opening
    page = await voiced.page(replace(VISIT, language=language), interactive=True)
    idea = content.explanation(ATOM.id, "first", language).idea
    assert page.interactive
    assert opening + " " * (language == "en") + idea in text_of(page)
    assert not any(map(str.isdigit, server.requests[0].prompt))


@pytest.mark.parametrize("reply", ["The answer is fifteen.", "Try x = 15.", "<b>Try this.</b>"])
async def test_a_framing_that_the_gate_drops_gives_way_to_our_own(maker, voiced, server, reply):
    server.script = reply
    plain = await maker.page(VISIT, interactive=True)
    assert [await voiced.page(VISIT, interactive=True) for _ in range(2)] == [plain, plain]
    assert len(server.requests) == 1


async def test_a_model_that_fails_or_hangs_leads_to_the_standard_lesson(maker, voiced, server):
    await maker.prepare(LESSON)
    server.script = as_json({}, 500)
    assert_standard(await voiced.page(VISIT, interactive=True))
    server.script = server.hang
    assert_standard(await replace(voiced, seconds=0.3).page(VISIT, interactive=True))


async def test_a_model_that_is_known_to_be_away_is_done_without(maker, voiced, server):
    server.script = as_json({}, 429, Retry_After=600)
    assert_standard(await voiced.page(VISIT, interactive=True))
    assert await voiced.page(VISIT, interactive=True) == await maker.page(VISIT, interactive=True)


@pytest.mark.parametrize("interactive", [True, False])
async def test_a_story_is_shown_as_text_above_its_example(maker, interactive):
    async def theme(visit, example):
        return Gate.prose("<i>Goals</i> & games") if example.statement == "3x = 45" else None

    page = await replace(maker, theme=theme).page(VISIT, interactive)
    assert page.html.text.count('class="story"') == 1
    assert "&lt;i&gt;Goals&lt;/i&gt; &amp; games" in page.html.text


async def test_a_theme_that_fails_leaves_the_lesson_neutral(maker):
    async def theme(visit, example):
        raise LookupError

    assert await replace(maker, theme=theme).page(VISIT, True) == await maker.page(VISIT, True)


async def test_a_learner_who_has_every_example_as_a_problem_still_gets_the_explanation(maker):
    page = await maker.page(replace(VISIT, own=standard.example_fingerprints()), interactive=True)
    assert not page.interactive
    assert LESSON.explanation.idea in text_of(page)
    assert "<math" not in page.html.text


@pytest.mark.parametrize(
    "smuggled",
    [
        {"framing": "x = 15"},
        {"stories": {"3x = 45": "x = 15"}},
        {"boards": [making.proposal(ATOM.id, "3x = 45")]},
    ],
)
def test_the_guard_makes_no_page_from_what_has_not_passed(smuggled):
    with pytest.raises(Unscreened):
        lessons.page(ATOM.id, "first", "en", (), **smuggled)


def test_only_the_guard_can_confirm_a_board():
    with pytest.raises(Unscreened):
        lessons.Confirmed(object(), "3x = 45", {}, [], [], reused=False)
