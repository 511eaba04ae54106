"""Each limit on a request to the assembler: reached, and passed by one."""

import io
import uuid
import zipfile
from xml.etree import ElementTree

import pytest

from support.calls import refused
from support.schemas import quadratics
from wellposed.client import Client, NoSuchPaper
from wellposed.v1 import class_set_pb2 as sets
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.item_pb2 import Item
from wellposed.v1.ledger_pb2 import AddEntriesRequest, CreateLedgerRequest, ListEntriesRequest
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.ledgers import store as ledger_store
from wellposed_assembler.papers import rules as paper_rules
from wellposed_assembler.selection import greedy, solver

pytestmark = pytest.mark.capped

ONE_STEP = """\
schema "{name}"
family linear
answer {{ r: int in [{first}, {last}] }}
statement "x + 1 = {{r + 1}}"
ask "Solve {{statement}}"
"""


@pytest.fixture(scope="module")
def client(private_address):
    """Limits are checked before any database is, so one way of running serves."""
    with Client(private_address) as connected:
        yield connected


@pytest.fixture(scope="module")
def pool(client):
    return client.generate(ONE_STEP.format(name="limits", first=1, last=5000)).pool


def ledgers(count):
    return [LedgerUse(name=f"ledgers/{uuid.uuid4().hex}") for _ in range(count)]


def class_set(client, pool, pupils, count=1):
    request = sets.CreateClassSetRequest(
        pools=[pool], pupils=pupils, quotas={"count": count}, seed=1, preview=True
    )
    return client.class_sets.CreateClassSet(request).class_set


def numbered(count):
    return [sets.Pupil(pupil=str(number)) for number in range(count)]


def test_items_in_a_paper_asked_for_by_level(client, pool):
    assert len(client.assemble([pool], levels={1: 1000}, preview=True).items) == 1000
    with refused("INVALID_ARGUMENT", "1 to 1,000 items, not 1,001"):
        client.assemble([pool], levels={1: 1000, 2: 1})


def test_items_in_a_paper_that_the_caller_brings(client, pool):
    paper = client.assemble([pool], count=1000, preview=True)
    assert len(client.assemble([pool], parallel_to=paper, preview=True).items) == 1000
    assert client.export(paper, "latex").count(rb"\item") == 1000
    paper.items.append(paper.items[0])
    for use in (
        lambda: client.assemble([pool], parallel_to=paper),
        lambda: client.export(paper, "latex"),
        lambda: client.render(paper),
    ):
        with refused("INVALID_ARGUMENT", "1 to 1,000 items, not 1,001"):
            use()


def test_pools_in_a_request(client, pool):
    """Names are looked up only once their number has passed, which saves filling a hundred."""
    names = [f"pools/{number:032x}" for number in range(101)]
    ledger = ledgers(1)[0].name
    client.ledgers.CreateLedger(CreateLedgerRequest(name=ledger))
    for use in (
        lambda pools: client.assemble(pools, count=1),
        lambda pools: client.ledgers.ListEntries(ListEntriesRequest(ledger=ledger, pools=pools)),
    ):
        with refused("POOL_NOT_FOUND"):
            use(names[:100])
        with refused("INVALID_ARGUMENT", "100 pools, not 101"):
            use(names)


def test_as_many_pools_as_are_allowed_are_all_drawn_on(client, monkeypatch):
    """A hundred take too long to fill, so the limit is lowered."""
    pools = [
        client.generate(ONE_STEP.format(name=f"only_{n}", first=n, last=n)).pool for n in (1, 2, 3)
    ]
    [ledger] = ledgers(1)
    request = ListEntriesRequest(ledger=ledger.name, pools=pools)
    for module, use in (
        (paper_rules, lambda: client.assemble(pools, count=3, ledgers=[ledger]).items),
        (ledger_store, lambda: client.ledgers.ListEntries(request).entries),
    ):
        monkeypatch.setattr(module, "MAX_POOLS", 3)
        assert len(use()) == 3
        monkeypatch.setattr(module, "MAX_POOLS", 2)
        with refused("INVALID_ARGUMENT", "2 pools, not 3"):
            use()


def test_ledgers_in_a_request(client, pool):
    assert client.assemble([pool], count=1, ledgers=ledgers(100)).name
    with refused("INVALID_ARGUMENT", "at most 100 ledgers"):
        client.assemble([pool], count=1, ledgers=ledgers(101))


def test_characters_in_a_title(client, pool):
    assert client.assemble([pool], count=1, title="题" * 200).title == "题" * 200
    with refused("INVALID_ARGUMENT", "limit of 200 characters"):
        client.assemble([pool], count=1, title="题" * 201)


def moodle_title(content):
    category = ElementTree.fromstring(content).findtext("question/category/text")
    name = category.removeprefix("$course$/top/")
    assert len(name) <= 255
    return name.rpartition(" (")[0]


def qti_title(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        quiz = ElementTree.fromstring(package.read(package.namelist()[1]))
    return quiz.find("{*}assessment").get("title")


@pytest.mark.parametrize(
    ("form", "title_of", "character", "kept_as", "most"),
    [
        ("moodle", moodle_title, "题", "题", 240),
        ("moodle", moodle_title, "&", "&amp;", 48),
        ("qti", qti_title, "题", "题", 255),
    ],
    ids=["moodle", "moodle-escaped", "qti"],
)
def test_where_an_exported_title_is_cut(client, pool, form, title_of, character, kept_as, most):
    paper = client.assemble([pool], count=1, preview=True)
    for length in (most, most + 1):
        paper.title = character * length
        assert title_of(client.export(paper, form)) == kept_as * most


def test_a_solver_out_of_time_is_an_error_and_never_a_no(client, pool, monkeypatch):
    monkeypatch.setattr(greedy, "complete", lambda *_: None)
    uses = (
        lambda: client.assemble([pool], count=2, preview=True).items,
        lambda: class_set(client, pool, numbered(2)).sheets,
    )
    assert [len(use()) for use in uses] == [2, 2]
    monkeypatch.setattr(solver, "TIME_LIMIT_SECONDS", 0)
    for use in uses:
        with refused("SELECTION_TIMEOUT", "within 0 s"):
            use()


def test_levels(client):
    pool = client.generate(quadratics(2, 3)).pool
    with pytest.raises(NoSuchPaper, match="Level 5 needs"):
        client.assemble([pool], levels={1: 0, 5: 1})
    for level in (0, 6):
        with refused("INVALID_ARGUMENT", f"no level {level}"):
            client.assemble([pool], levels={level: 1})


def test_digits_in_a_fingerprint(client):
    ledger = ledgers(1)[0].name
    client.ledgers.CreateLedger(CreateLedgerRequest(name=ledger))

    def add(digits):
        entries = [{"fingerprint": f"1,0,{'7' * digits}"}]
        return client.ledgers.AddEntries(AddEntriesRequest(ledger=ledger, entries=entries))

    assert add(4000).ledger.entry_count == 1
    with refused("FINGERPRINT_INVALID"):
        add(4001)


@pytest.mark.parametrize(("slots", "told"), [(12, 12), (13, 12)])
def test_gaps_in_a_shortfall(client, pool, slots, told):
    original = Paper(items=[Item(fingerprint="1,0,-1", tags=[str(n)]) for n in range(slots)])
    with pytest.raises(NoSuchPaper) as caught:
        client.assemble([pool], parallel_to=original)
    assert len(caught.value.shortfall.gaps) == told


def test_pupils_and_items_in_a_class_set(client, pool):
    made = class_set(client, pool, numbered(200), count=25)
    assert (made.sheet_count, made.sharing.items) == (200, 5000)
    with refused("INVALID_ARGUMENT", "1 to 200 pupils, not 201"):
        class_set(client, pool, numbered(201))
    with refused("INVALID_ARGUMENT", "at most 5,000 items in all, not 5,001"):
        made.sheets[0].paper.items.add()
        client.class_sets.RenderClassSet(sets.RenderClassSetRequest(class_set=made))
    # 5,001 is 3 times 1,667, which no sheet holds.
    with refused("INVALID_ARGUMENT", "at most 5,000 items in all, not 5,002"):
        class_set(client, pool, numbered(41), count=122)


@pytest.mark.parametrize(
    ("pupil", "limit", "saying"),
    [
        (lambda n: sets.Pupil(pupil="键" * n), 300, "1 to 300 characters"),
        (lambda n: sets.Pupil(pupil="a", display_name="李" * n), 200, "up to 200 characters"),
        (lambda n: sets.Pupil(pupil="a", ledgers=ledgers(n)), 10, "at most 10 ledgers"),
    ],
    ids=["key", "name", "ledgers"],
)
def test_what_a_pupil_has(client, pool, pupil, limit, saying):
    assert class_set(client, pool, [pupil(limit)]).sheet_count == 1
    with refused("INVALID_ARGUMENT", saying):
        class_set(client, pool, [pupil(limit + 1)])
