"""The shipped links, against the real pools and the verifier."""

import pytest

from support.interests import story
from wellposed.client import AsyncClient
from wellposed.v1 import interest_link_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed_tutor.path import atoms, pools
from wellposed_tutor.path.interests import consistency, content, drafts, fitting
from wellposed_tutor.path.lessons import standard

STORY, ANALOGY = pb.INTEREST_LINK_TYPE_STORY, pb.INTEREST_LINK_TYPE_ANALOGY


@pytest.fixture
async def local_peers(private_address):
    async with AsyncClient(private_address) as peers:
        yield peers


def covered(interest, kind):
    found = (link.draft for link in content.shipped().values())
    return {
        d.atom.removeprefix("atoms/") for d in found if (d.interest, d.type) == (interest, kind)
    }


def test_five_interests_each_have_stories_for_ten_atoms_and_analogies_for_the_first():
    assert len(content.interests()) >= 5
    for interest in content.interests():
        assert len(covered(interest, STORY)) >= 10
        assert covered(interest, STORY) >= {"one-step-add", "system-elimination", "system-scaling"}
        assert covered(interest, ANALOGY) >= {"one-step-add", "one-step-multiply", "two-step"}


def test_shipped_links_say_that_a_model_wrote_and_reviewed_them():
    links = content.shipped().values()
    assert {(e.contributor, e.reviewer, e.shipped) for e in links} == {("model", "model", True)}


@pytest.mark.slow
async def test_every_shipped_link_passes_the_gate(local_peers, monkeypatch):
    draw, samples = pools.draw, {}

    async def draw_once(peers, atom, *args, **options):
        if atom not in samples:
            samples[atom] = await draw(peers, atom, *args, **options)
        return samples[atom]

    monkeypatch.setattr(pools, "draw", draw_once)
    failed = {}
    for name, link in content.shipped().items():
        drafts.check_form(link.draft)
        check = await consistency.check(local_peers, link.draft)
        if not check.passed:
            failed[name] = list(check.findings)
    assert failed == {}


async def test_a_story_cannot_say_that_there_is_one_solution(local_peers):
    check = await consistency.check(
        local_peers, story(atom=atoms.load()["how-many-solutions"].name)
    )
    assert not check.passed
    assert "how many solutions" in check.findings[0]


async def test_the_verifier_must_find_that_the_filled_shape_is_the_problem(local_peers):
    example = standard.lesson("one-step-add", "first", "en").examples[0]
    other = Item(statement="x + 3 = 20", fingerprint=example.fingerprint)
    fits = [fitting.proposed(story(), each) for each in (example, other)]
    same, different = await fitting.confirmed(local_peers, story(), fits)
    assert not same.misfit
    assert "another problem" in different.misfit
