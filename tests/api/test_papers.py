import json
import uuid
from collections import Counter
from fractions import Fraction

import pytest

from support.calls import all_pages, prints, refused
from support.schemas import quadratics
from wellposed import papers
from wellposed.client import NoSuchPaper
from wellposed.v1 import assembler_pb2 as pb

LEVELS = {1: 2, 2: 3, 3: 3, 4: 2}


@pytest.fixture
def pool(client):
    return client.generate("quadratic").pool


def test_a_paper_meets_its_quotas_and_caps_easiest_first(client, pool):
    for seed in range(15):
        paper = client.assemble([pool], levels=LEVELS, seed=seed, preview=True)
        assert [item.level for item in paper.items] == [1, 1, 2, 2, 2, 3, 3, 3, 4, 4]
        assert len(prints(paper)) == 10
        tags = Counter(tag for item in paper.items for tag in item.tags)
        assert [tags[cap.name] <= cap.cap for cap in paper.caps] == [True] * 4


def test_roots_of_every_sign_pattern_turn_up_across_seeds(client, pool):
    patterns = {
        tuple((root > 0) - (root < 0) for root in map(Fraction, item.answers))
        for seed in range(40)
        for item in client.assemble([pool], levels=LEVELS, seed=seed, preview=True).items
    }
    assert patterns == {(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)}


def test_a_picked_seed_makes_the_same_paper_again(client, pool):
    first = client.assemble([pool], count=8)
    assert papers.dumps(client.assemble([pool], count=8, seed=first.seed)) == papers.dumps(first)


def test_a_requests_cap_takes_the_place_of_the_schemas(client):
    with_zero = quadratics(0, 6, require="r == 0 and s > 0")
    with pytest.raises(NoSuchPaper, match="zero-root") as caught:
        client.make_paper(with_zero, count=4)
    [gap] = caught.value.shortfall.gaps
    assert (gap.needed, gap.in_pools, gap.taken_by_caps, gap.caps) == (4, 6, 5, ["zero-root"])
    assert len(client.make_paper(with_zero, count=4, caps={"zero-root": 4}).items) == 4


def test_a_paper_says_which_soft_cap_it_exceeds(client):
    paper = client.make_paper(quadratics(-7, -2), count=5)
    assert dict(paper.soft_cap_excess) == {"both-negative": 2}


def test_several_schemas_give_even_shares(client):
    paper = client.make_paper(["quadratic", "rational"], count=9, seed=1)
    assert sorted(Counter(item.family for item in paper.items).values()) == [4, 5]
    assert paper.schema_name.count("+") == 1


def test_the_first_schema_keeps_a_fingerprint_that_two_share(client):
    monic, doubled = quadratics(2, 5), quadratics(2, 6, a="2")
    paper = client.make_paper([monic, doubled], count=8)
    assert {item.answers[1] for item in paper.items if item.statement.startswith("2x")} == {"6"}
    with pytest.raises(NoSuchPaper) as caught:
        client.make_paper([monic, doubled], count=10)
    assert [gap.taken_as_repeats for gap in caught.value.shortfall.gaps] == [6]


def test_a_parallel_form_matches_slot_by_slot_and_shares_nothing(client):
    pools = [client.generate(name).pool for name in ("quadratic", "rational")]
    original = client.assemble(pools, count=10, seed=3, title="Form A", language="zh")
    twin = client.assemble(pools, parallel_to=original, seed=3)
    shape = lambda paper: [(i.family, i.level, i.tags) for i in paper.items]  # noqa: E731
    assert shape(twin) == shape(original)
    assert not prints(twin) & prints(original)
    assert (twin.title, twin.language) == ("Form A", "zh")
    by_name = pb.CreatePaperRequest(pools=pools, parallel_to_name=original.name, seed=3)
    assert client.assembler.CreatePaper(by_name).paper.items == twin.items


def test_a_slot_without_a_twin_is_refused_by_number(client):
    text = quadratics(2, 3)
    with pytest.raises(NoSuchPaper) as caught:
        client.make_paper(text, parallel_to=client.make_paper(text, count=1))
    assert caught.value.shortfall.gaps[0].slots == [1]


def test_a_language_translates_the_prose_and_draws_the_same_items(client, pool):
    english, chinese = (client.assemble([pool], count=9, seed=5, language=l) for l in ("en", "zh"))  # noqa: E741
    assert [item.id for item in english.items] == [item.id for item in chinese.items]
    prose = [chinese.title, chinese.items[0].prompt, *chinese.items[-1].reasons]
    assert len(prose) > 2
    assert not any(text.isascii() for text in prose)


def test_papers_are_stored_and_listed_but_previews_are_not(client, pool):
    paper = client.assemble([pool], count=3)
    assert client.assemble([pool], count=3, preview=True).name == ""
    assert client.assembler.GetPaper(pb.GetPaperRequest(name=paper.name)).paper == paper
    listed = all_pages(client.assembler.ListPapers, pb.ListPapersRequest(page_size=3), "papers")
    assert (listed[-1].name, listed[-1].items) == (paper.name, [])
    assert client.render(paper.name) == client.render(paper)
    client.assembler.DeletePaper(pb.DeletePaperRequest(name=paper.name))
    with refused("PAPER_NOT_FOUND"):
        client.render(paper.name)


def test_a_repeated_request_id_returns_the_first_paper(client, pool):
    request_id = str(uuid.uuid4())
    first = client.assemble([pool], count=3, request_id=request_id)
    assert client.assemble([pool], count=3, request_id=request_id) == first
    with refused("REQUEST_ID_REUSED"):
        client.assemble([pool], count=4, request_id=request_id)


def test_paper_json_names_nothing_of_the_store(client, pool):
    text = client.render(client.assemble([pool], levels=LEVELS))["paper.json"].decode()
    assert "papers/" not in text and "pools/" not in text
    assert json.loads(text)["quotas"] == {"levels": {"1": 2, "2": 3, "3": 3, "4": 2}}


def test_a_paper_that_was_changed_is_not_rendered(client, pool):
    paper = client.assemble([pool], count=3)
    paper.items[1].answers[0] = "99"
    with refused("PAPER_NOT_CERTIFIED", "item 2: answer-mismatch"):
        client.render(paper)


def test_the_largest_paper_is_made_and_rendered(client):
    paper = client.make_paper(quadratics(2, 60), count=1000)
    assert len(prints(paper)) == 1000
    assert len(json.loads(client.render(paper)["paper.json"])["items"]) == 1000


@pytest.mark.parametrize(
    ("options", "reason", "saying"),
    [
        ({"count": 0}, "INVALID_ARGUMENT", "1 to 1,000"),
        ({"count": 1001}, "INVALID_ARGUMENT", "1 to 1,000"),
        ({"levels": {6: 1}}, "INVALID_ARGUMENT", "no level 6"),
        ({"levels": {1: 3, 2: -1}}, "INVALID_ARGUMENT", "-1 items"),
        ({"count": 1, "language": "fr"}, "INVALID_ARGUMENT", "en or zh"),
        ({"count": 1, "title": "x" * 201}, "INVALID_ARGUMENT", "200"),
        ({"count": 1, "caps": {"zero-root": -1}}, "INVALID_ARGUMENT", "negative"),
        ({"count": 1, "caps": {"zero_root": 1}}, "TAG_UNKNOWN", "zero-root"),
        ({"count": 1, "exclude_fingerprints": ["x"]}, "FINGERPRINT_INVALID", "'x'"),
    ],
)
def test_a_bad_request_names_its_fault(client, pool, options, reason, saying):
    with refused(reason, saying):
        client.assemble([pool], **options)
