import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from support import tokens
from support.calls import all_pages, prints, refused
from wellposed.client import Client, WellposedError
from wellposed.v1 import class_set_pb2 as pb
from wellposed.v1 import ledger_pb2
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.paper_pb2 import Quotas

TEN_OF_ONE_LEVEL = """\
schema "ten"
family linear
answer { r: int in [1, 10] }
statement "x + 1 = {r + 1}"
ask "Solve {statement}"
"""


@pytest.fixture
def pool(client):
    """Ten items of one level, none of them tagged."""
    return client.generate(TEN_OF_ONE_LEVEL).pool


@pytest.fixture
def pupils():
    """Three, each with a new ledger."""
    school = uuid.uuid4().hex
    return [
        pb.Pupil(
            pupil=f"learners/{key}",
            display_name=name,
            ledgers=[LedgerUse(name=f"ledgers/{school}/{key}")],
        )
        for key, name in (("ada", "Ada"), ("wei", "李伟"), ("zoe", 'Zoë "</style><b>'))
    ]


def create(client, pools, pupils, count=0, levels=None, **fields):
    quotas = Quotas(count=count, levels=levels)
    request = pb.CreateClassSetRequest(pools=pools, pupils=pupils, quotas=quotas, **fields)
    return client.class_sets.CreateClassSet(request).class_set


def held(client, ledger):
    request = ledger_pb2.ListEntriesRequest(ledger=ledger.name)
    return {e.fingerprint for e in all_pages(client.ledgers.ListEntries, request, "entries")}


def render(client, **fields):
    files = client.class_sets.RenderClassSet(pb.RenderClassSetRequest(**fields)).files
    return {file.name: file.content.decode() for file in files}


def new_ledger(**fields):
    return LedgerUse(name=f"ledgers/classes/{uuid.uuid4()}", **fields)


def test_a_set_is_stored_recorded_listed_and_deleted(client, pool, pupils):
    whole = new_ledger()
    made = create(client, [pool], pupils, 3, ledgers=[whole], title="Week 1")
    assert [(s.pupil, s.display_name) for s in made.sheets] == [
        (p.pupil, p.display_name) for p in pupils
    ]
    assert made.sharing == pb.Sharing(items=9, distinct_items=9, most_sheets_per_item=1)
    assert [held(client, p.ledgers[0]) for p in pupils] == [prints(s.paper) for s in made.sheets]
    assert held(client, whole) == set().union(*(prints(s.paper) for s in made.sheets))
    sets = client.class_sets
    assert sets.GetClassSet(pb.GetClassSetRequest(name=made.name)).class_set == made
    listed = all_pages(sets.ListClassSets, pb.ListClassSetsRequest(page_size=2), "class_sets")
    [head] = [each for each in listed if each.name == made.name]
    assert (head.title, head.sheet_count, len(head.sheets)) == ("Week 1", 3, 0)
    sets.DeleteClassSet(pb.DeleteClassSetRequest(name=made.name))
    with refused("CLASS_SET_NOT_FOUND"):
        sets.GetClassSet(pb.GetClassSetRequest(name=made.name))
    assert len(held(client, whole)) == 9


def test_slots_match_in_level_and_schema_and_caps_hold_on_each_sheet(client, pupils):
    pools = [client.generate(name).pool for name in ("quadratic", "two_step")]
    made = create(client, pools, pupils, 7, caps={"unit-root": 0}, seed=5, language="zh")
    [shape] = {tuple((i.level, i.family) for i in s.paper.items) for s in made.sheets}
    assert len(shape) == 7 and len({family for _, family in shape}) == 2
    items = [item for sheet in made.sheets for item in sheet.paper.items]
    assert not any("unit-root" in item.tags for item in items)
    assert all(item.prompt.startswith("解") for item in items)


def test_a_seed_gives_the_same_set_embedded_and_on_a_cluster(
    private_address, shared_cluster, tenant, pupils
):
    weeks = []
    token = tokens.mint(tenant)
    for client in (Client(private_address), Client(shared_cluster.addresses, token=token)):
        with client:
            pool = client.generate("quadratic").pool
            weeks.append([create(client, [pool], pupils, 30, seed=n).sheets for n in (1, 2)])
    assert weeks[0] == weeks[1]


def test_own_ledgers_make_a_small_pool_last_and_the_refusal_names_the_pupil(client, pool, pupils):
    weeks = [create(client, [pool], pupils, 5) for _ in range(2)]
    for first, second in zip(weeks[0].sheets, weeks[1].sheets, strict=True):
        assert not prints(first.paper) & prints(second.paper)
    assert (weeks[0].sharing.distinct_items, weeks[0].sharing.most_sheets_per_item) == (10, 2)
    newcomer = pb.Pupil(pupil="new", ledgers=[new_ledger()])
    with refused("NO_SUCH_CLASS_SET", 'left for "李伟"') as caught:
        create(client, [pool], [newcomer, pupils[1]], 1)
    assert caught.value.metadata["pupil"] == "learners/wei"
    assert "the ledger excludes 10" in str(caught.value) and "maximum age" in str(caught.value)
    with refused("LEDGER_NOT_FOUND"):
        held(client, newcomer.ledgers[0])
    pupils[1].ledgers[0].max_age.FromTimedelta(timedelta(0))
    assert create(client, [pool], [newcomer, pupils[1]], 1).sheet_count == 2


def test_a_class_ledger_rules_out_for_all_what_any_pupil_had(client, pool, pupils):
    whole = new_ledger()
    seen = prints(client.assemble([pool], count=4, ledgers=[whole]))
    only_read = LedgerUse(name=whole.name, read_only=True)
    made = create(client, [pool], pupils, 2, ledgers=[only_read])
    assert held(client, whole) == seen
    assert not any(prints(sheet.paper) & seen for sheet in made.sheets)
    create(client, [pool], [pb.Pupil(pupil=key) for key in "abc"], 2, ledgers=[whole])
    with refused("NO_SUCH_CLASS_SET", "a ledger for each pupil") as caught:
        create(client, [pool], pupils, 1, ledgers=[whole])
    assert "pupil" not in caught.value.metadata


def test_a_preview_and_a_repeated_request_record_nothing(client, pool, pupils):
    preview = create(client, [pool], pupils, 4, seed=3, preview=True)
    request_id = uuid.uuid4().hex
    first, again = (create(client, [pool], pupils, 4, seed=3, request_id=request_id) for _ in "12")
    assert first == again and first.sheets == preview.sheets and not preview.name
    assert len(held(client, pupils[0].ledgers[0])) == 4
    with refused("REQUEST_ID_REUSED"):
        create(client, [pool], pupils, 1, request_id=request_id)


def test_sets_and_papers_that_race_for_ledgers_never_repeat_an_item(client, pool, pupils):
    def race(number):
        try:
            if number % 3 == 2:
                uses = [pupil.ledgers[0] for pupil in pupils]
                paper = client.assemble([pool], count=2, seed=1, ledgers=uses)
                return dict.fromkeys((pupil.pupil for pupil in pupils), paper)
            made = create(client, [pool], pupils[:: 1 if number % 2 else -1], 2, seed=1)
            return {sheet.pupil: sheet.paper for sheet in made.sheets}
        except WellposedError as error:
            assert error.reason in ("NO_SUCH_PAPER", "NO_SUCH_CLASS_SET")

    with ThreadPoolExecutor(8) as threads:
        won = list(filter(None, threads.map(race, range(8))))
    assert 2 <= len(won) <= 5
    for pupil in pupils:
        given = [item.fingerprint for each in won for item in each[pupil.pupil].items]
        assert sorted(given) == sorted(held(client, pupil.ledgers[0]))


def test_the_pages_name_each_pupil_and_keep_answers_to_the_key(client, pool, pupils):
    made = create(client, [pool], pupils, 2)
    pages = render(client, name=made.name)
    assert pages.keys() == {"worksheets.html", "answers.html"}
    for page in pages.values():
        assert page.count("<section") == 3 and page.count("</style>") == 1
        assert "<bdi>李伟</bdi>" in page and "&lt;/style&gt;&lt;b&gt;" in page
    assert pages["answers.html"].count('class="solution"') == 6
    assert 'class="solution"' not in pages["worksheets.html"]
    one = render(client, name=made.name, sheet=2)
    assert all("李伟" in one[name] for name in ("worksheet.html", "worksheet.md", "answers.html"))
    assert one["paper.json"].encode() == client.render(made.sheets[1].paper)["paper.json"]
    with refused("INVALID_ARGUMENT", "no sheet 4"):
        render(client, name=made.name, sheet=4)
    made.sheets[2].paper.items[0].answers[0] = "99"
    with refused("PAPER_NOT_CERTIFIED", "sheet 3"):
        render(client, class_set=made)


def test_a_request_that_makes_no_sense_is_refused_with_the_cause(client, pool, pupils):
    ada, many = pupils[0], [pb.Pupil(pupil=str(n)) for n in range(201)]
    for given, fields, saying in [
        ([], {}, "1 to 200 pupils, not 0"),
        (many, {}, "not 201"),
        (many[:200], {"count": 26}, "at most 5,000 items"),
        ([ada], {"count": 0}, "1 to 1,000 items"),
        ([ada, ada], {}, "named twice"),
        ([pb.Pupil(display_name="Ada")], {}, "pupil 1 needs a key"),
        ([pb.Pupil(pupil="a", display_name="A\nB")], {}, "name of pupil 1"),
        ([ada, pb.Pupil(pupil="b", ledgers=ada.ledgers)], {}, "belongs to one pupil"),
        ([ada], {"ledgers": ada.ledgers}, "both the class and"),
    ]:
        with refused("INVALID_ARGUMENT", saying):
            create(client, [pool], given, **{"count": 1, **fields})
