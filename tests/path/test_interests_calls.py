"""InterestService and InterestLinkService, and what they do to lessons and practice."""

import pytest

from support import tokens
from support.interests import analogy, story
from support.practice import Pupil
from wellposed.client import AsyncClient, Client, WellposedError
from wellposed.v1 import interest_link_pb2 as pb
from wellposed.v1.interest_pb2 import GetInterestsRequest, SetInterestsRequest
from wellposed.v1.item_pb2 import Item
from wellposed.v1.lesson_pb2 import LESSON_KIND_STANDARD, GetLessonRequest
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_tutor.path import pools
from wellposed_tutor.path.interests import fitting
from wellposed_tutor.path.practice import bank

PENDING = pb.INTEREST_LINK_STATUS_PENDING
VERIFIED = pb.INTEREST_LINK_STATUS_VERIFIED
REJECTED = pb.INTEREST_LINK_STATUS_REJECTED
FOOTBALL = {"interest": "interests/football", "atom": "atoms/one-step-add"}


class Fan(Pupil):
    def interests(self):
        return self.client.interests.GetInterests(GetInterestsRequest(), **self.acting).interests

    def choose(self, *ids):
        request = SetInterestsRequest(chosen=[f"interests/{each}" for each in ids])
        return self.client.interests.SetInterests(request, **self.acting).interests

    def lesson(self, kind=LESSON_KIND_STANDARD):
        request = GetLessonRequest(atom=self.atom, kind=kind)
        return self.client.lessons.GetLesson(request, **self.acting)


class Author:
    def __init__(self, client):
        self.stub = client.interest_links

    def create(self, draft, **fields):
        request = pb.CreateInterestLinkRequest(draft=draft, **fields)
        return self.stub.CreateInterestLink(request).link

    def get(self, link):
        return self.stub.GetInterestLink(pb.GetInterestLinkRequest(name=link.name)).link

    def list(self, **fields):
        return self.stub.ListInterestLinks(pb.ListInterestLinksRequest(**fields))

    def update(self, link, draft):
        request = pb.UpdateInterestLinkRequest(name=link.name, draft=draft, etag=link.etag)
        return self.stub.UpdateInterestLink(request).link

    def approve(self, link):
        request = pb.ApproveInterestLinkRequest(name=link.name, etag=link.etag)
        return self.stub.ApproveInterestLink(request).link

    def reject(self, link):
        return self.stub.RejectInterestLink(pb.RejectInterestLinkRequest(name=link.name)).link


@pytest.fixture
def connect(shared_cluster, tenant):
    clients = []

    def connected(subject, role="author", tenant=tenant):
        token = tokens.mint(tenant, role, sub=subject)
        clients.append(Client(shared_cluster.addresses, token=token))
        return clients[-1]

    yield connected
    for client in clients:
        client.close()


@pytest.fixture
def fan_of(local_school, monkeypatch):
    """A learner whose open problem is the pool's item with this statement."""

    def fan(statement, **profile):
        async def candidates(peers, atom, *_):
            (judged,) = (await peers.verifier.Verify(_asking(statement))).judgements
            return [await pools.item(peers, atom, judged.fingerprint)]

        monkeypatch.setattr(bank, "candidates", candidates)
        return Fan(local_school, **profile)

    return fan


def _asking(statement):
    return VerifyRequest(items=[Item(statement=statement, unknowns=["x"])])


def refusal(call, *args, **fields):
    with pytest.raises(WellposedError) as caught:
        call(*args, **fields)
    return caught.value.reason


def test_a_new_learner_is_asked_once_even_if_they_choose_nothing(school):
    fan, other = Fan(school, language="zh"), Fan(school)
    first = fan.interests()
    assert (first.asked, first.chosen) == (False, [])
    assert (first.offered[0].name, first.offered[0].title) == ("interests/football", "足球")
    assert fan.choose("music", "football", "music").chosen == [
        "interests/football",
        "interests/music",
    ]
    assert refusal(fan.choose, "animals", "chess") == "INTEREST_NOT_FOUND"
    assert len(fan.interests().chosen) == 2
    fan.choose()
    assert (fan.interests().asked, fan.interests().chosen) == (True, [])
    assert not other.interests().asked


def test_a_change_of_interests_holds_at_once_for_a_problem_that_is_open(fan_of):
    fan = fan_of("x + 1 = 8")
    neutral = fan.get().problem
    assert neutral.story == ""
    fan.choose("music")
    assert "She adds 1 new song, and now it has 8 songs." in fan.get().problem.story
    fan.choose("animals")
    assert "It takes in 1 stray, and now has 8 cats." in fan.get().problem.story
    fan.choose()
    assert fan.get().problem == neutral


def test_a_story_is_in_the_learners_language_and_stays_the_same(fan_of):
    fan = fan_of("x - 4 = 9", language="zh")
    fan.choose("football", "music", "animals")
    (told,) = {fan.get().problem.story for _ in range(3)}
    assert "还剩 9" in told


@pytest.mark.parametrize(
    "statement",
    [
        pytest.param("x - 4 = -1", id="no story has its shape"),
        pytest.param("9 + x = 4", id="negative players"),
    ],
)
def test_a_problem_that_does_not_fit_is_neutral(fan_of, statement):
    fan = fan_of(statement)
    fan.choose("football")
    assert fan.get().problem.story == ""


def test_a_story_is_told_even_if_one_of_its_numbers_is_the_answer(fan_of):
    fan = fan_of("x + 5 = 10")
    fan.choose("football")
    assert "5 more goals" in fan.get().problem.story


def test_an_open_problem_is_neutral_while_its_story_cannot_be_confirmed(
    fan_of, monkeypatch, tmp_path
):
    async def away(peers, draft, fits):
        async with AsyncClient(f"unix:{tmp_path}/gone", patience=0) as nobody:
            return await confirmed(nobody, draft, fits)

    fan, confirmed = fan_of("x + 1 = 8"), fitting.confirmed
    neutral = fan.get().problem
    fan.choose("music")
    monkeypatch.setattr(fitting, "confirmed", away)
    assert fan.get().problem == neutral


def test_a_change_of_interests_holds_at_once_for_a_lesson_that_is_cached(local_school):
    fan = Fan(local_school)
    neutral = fan.lesson(kind=None)
    assert 'class="story"' not in neutral.html
    fan.choose("animals")
    themed = fan.lesson(kind=None)
    assert themed.kind == neutral.kind != LESSON_KIND_STANDARD
    for shown in (themed.html, themed.text):
        assert shown.index("A puppy will not sit still") < shown.index("It takes in 16 strays")
    fan.choose()
    assert fan.lesson(kind=None) == neutral


def test_only_verified_links_are_used_and_an_edit_sends_one_back(cluster_school, connect):
    writer, reviewer = Author(connect("wen")), Author(connect("ada"))
    fan = Fan(cluster_school)
    neutral = fan.lesson()
    fan.choose("football")
    for shipped in reviewer.list(**FOOTBALL).links:
        assert reviewer.reject(shipped).status == REJECTED

    link, opening = writer.create(story()), writer.create(analogy())
    assert (link.status, link.contributor, link.reviewer) == (PENDING, "wen", "")
    assert link.check.passed
    assert link.draft == story()
    assert "Rovers" in link.check.samples[0].english
    assert fan.lesson() == neutral

    link = reviewer.approve(link)
    assert (link.status, link.contributor, link.reviewer) == (VERIFIED, "wen", "ada")
    reviewer.approve(opening)
    assert "The &lt;b&gt;Rovers&lt;/b&gt; have x players, and sign 16" in fan.lesson().html
    assert "&lt;i&gt;drawn&lt;/i&gt;" in fan.lesson().html

    edited = writer.update(link, story(english=story().english.replace("sign", "gain")))
    assert (edited.status, edited.reviewer) == (PENDING, "")
    assert refusal(reviewer.approve, link) == "INTEREST_LINK_CHANGED"
    assert refusal(writer.update, link, story()) == "INTEREST_LINK_CHANGED"
    reviewer.reject(opening)
    assert fan.lesson() == neutral


@pytest.mark.parametrize(
    ("draft", "finding"),
    [
        (story(english="{x} and {b} make {c} in 2 games."), "a number of its own"),
        (story(shape="{b}x = {c}"), "it fits 0 of 300 items"),
        (story(english="{x}, {b}, {c}. x is the number of legs on a spider."), "it fits 0 of"),
        (analogy(english="The answer is the number of legs on a spider."), "the guard stops it"),
    ],
)
def test_a_link_that_fails_the_gate_stays_pending_with_its_findings(local_school, draft, finding):
    author = Author(local_school.client)
    link = author.create(draft)
    assert finding in link.check.findings[0]
    assert refusal(author.approve, link) == "INTEREST_LINK_INCONSISTENT"
    assert author.get(link).status == PENDING


def test_a_tenants_links_and_verdicts_are_its_own(connect, tenant):
    ours, theirs = Author(connect("ada")), Author(connect("bo", tenant=f"{tenant}-other"))
    shipped = ours.list(**FOOTBALL).links[0]
    assert (shipped.status, shipped.shipped, shipped.reviewer) == (VERIFIED, True, "model")
    assert refusal(ours.update, shipped, analogy()) == "INTEREST_LINK_SHIPPED"
    assert ours.reject(shipped).reviewer == "ada"
    assert theirs.get(shipped) == shipped
    assert refusal(theirs.approve, ours.create(analogy())) == "INTEREST_LINK_NOT_FOUND"
    assert not theirs.list(status=PENDING).links
    again = ours.approve(shipped)
    assert (again.status, again.contributor, again.reviewer) == (VERIFIED, "model", "ada")
    assert refusal(Author(connect("kid", "learner")).list) == "PERMISSION_DENIED"


def test_links_are_listed_by_status_atom_and_interest_a_page_at_a_time(connect):
    author = Author(connect("ada"))
    link = author.create(analogy(), request_id="once")
    assert author.create(analogy(), request_id="once") == link
    assert author.list(status=PENDING).links == [link]
    whole = list(author.list(**FOOTBALL).links)
    assert {(e.draft.interest, e.draft.atom) for e in whole} == {tuple(FOOTBALL.values())}
    first = author.list(page_size=len(whole) - 1, **FOOTBALL)
    last = author.list(page_token=first.next_page_token, **FOOTBALL)
    assert ([*first.links, *last.links], last.next_page_token) == (whole, "")


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        (story(interest="interests/chess"), "INTEREST_NOT_FOUND"),
        (story(atom="atoms/calculus"), "ATOM_NOT_FOUND"),
        (story(type=0), "INVALID_ARGUMENT"),
        (story(chinese=" "), "INVALID_ARGUMENT"),
        (story(english="a" * 601), "INVALID_ARGUMENT"),
        (story(shape="x" * 20_000), "INVALID_ARGUMENT"),
        (story(grades=[13]), "INVALID_ARGUMENT"),
    ],
)
def test_a_draft_that_cannot_be_stored_is_refused(local_school, draft, reason):
    assert refusal(Author(local_school.client).create, draft) == reason
