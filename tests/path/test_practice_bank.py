"""Which items practice may set: none twice until the pool is used up, and none from open work."""

import uuid
from dataclasses import replace

import pytest

from support.calls import all_pages, refused
from support.practice import Pupil
from support.schemas import quadratics
from support.school import TEST
from wellposed.v1 import ledger_pb2
from wellposed.v1 import practice_pb2 as pb
from wellposed.v1.assembler_pb2 import ListItemsRequest
from wellposed.v1.people_pb2 import Learner
from wellposed_runtime import caller, clock
from wellposed_runtime.errors import Refused
from wellposed_tutor.path import atoms, pools
from wellposed_tutor.path.lessons import standard
from wellposed_tutor.path.practice import bank
from wellposed_tutor.path.practice.store import Elsewhere

# Four items and a lesson's example, which is the one with the answer 3.
SMALL = """\
schema "small"
family linear
answer { r: int in [3, 7] }
statement "2x + 10 = {2 * r + 10}"
ask "Solve {statement}"
ask zh "解方程：{statement}"
"""
NOTHING = Elsewhere(frozenset(), {})


@pytest.fixture
def take(peers, tenant):
    atom = replace(atoms.load()["two-step"], schemas=(SMALL,))
    learner = Learner(ledger=f"ledgers/{uuid.uuid4().hex}", language="zh")

    async def one(elsewhere=NOTHING):
        with caller.acting_for(tenant):
            item, *_ = await bank.candidates(peers, atom, learner, elsewhere, [1])
            await pools.record(peers, learner.ledger, [item])
        assert item.prompt == "解方程：{statement}"
        return item.fingerprint

    return one


async def test_a_used_up_pool_comes_round_again_oldest_first_and_never_a_lessons_example(take):
    first = [await take() for _ in range(4)]
    assert len(set(first) - standard.example_fingerprints()) == 4
    assert [await take() for _ in range(5)] == [*first, first[0]]

    busy, met = frozenset(first[1:2]), {first[2]: clock.now()}
    assert await take(Elsewhere(busy, met)) == first[3]
    with pytest.raises(Refused, match="open work"):
        await take(Elsewhere(frozenset(first), {}))


def leave(pupil, left):
    """Put every other item of the first atom in the pupil's ledger, the pool's first the oldest."""
    client, ledger = pupil.client, f"ledgers/{pupil.learner.name}"
    request = ListItemsRequest(pool=client.generate("one_step_add").pool, page_size=1000)
    kept = {item.fingerprint for item in left}
    met = [
        i for i in all_pages(client.pools.ListItems, request, "items") if i.fingerprint not in kept
    ]
    entries = [
        ledger_pb2.Entry(
            fingerprint=item.fingerprint, record_time=clock.timestamp(n * clock.SECOND)
        )
        for n, item in enumerate(met)
    ]
    client.ledgers.CreateLedger(ledger_pb2.CreateLedgerRequest(name=ledger))
    client.ledgers.AddEntries(ledger_pb2.AddEntriesRequest(ledger=ledger, entries=entries))
    return met


def test_items_of_open_or_submitted_work_wait_while_older_ones_come_again(school):
    pupil, client = Pupil(school), school.client
    papers = []
    for _ in range(4):
        papers.append(
            client.make_paper("one_step_add", count=1, ledgers=[f"ledgers/{school.name}"])
        )
    test, homework, done, free = papers
    oldest = leave(pupil, [paper.items[0] for paper in papers])
    school.assign(school.quiz(test), TEST)
    school.assign(school.quiz(homework))
    pupil.learner.do(school.assign(school.quiz(done)), {"question": 1, "text": "0"})
    practice, statements = pupil.get(), []
    for _ in range(3):
        statements.append(pupil.statement(practice))
        practice = pupil.solve(practice)
    assert statements == [item.statement for item in (free.items[0], *oldest[:2])]


def test_a_problem_met_before_starts_with_no_help_counted_and_no_old_answer_in_sight(local_school):
    pupil = Pupil(local_school)
    item = leave(pupil, [])[0]
    turned = " = ".join(reversed(item.statement.split(" = ")))
    for spelling in (item.statement, turned):
        dialogue, _ = pupil.learner.talk(spelling, "help", f"x = {item.answers[0]}")
        assert dialogue.credit == dialogue.CREDIT_HELPED
    practice = pupil.get()
    opened = pupil.dialogue(practice)
    assert (opened.dialogue.statement, opened.dialogue.hint_count) == (item.statement, 0)
    assert not opened.history
    assert pupil.solve(practice).last_result == pb.PRACTICE_RESULT_UNAIDED


def test_a_ledger_lists_what_it_has_of_a_pool_oldest_first(client):
    pool, ledger = client.generate(quadratics(2, 6)).pool, f"ledgers/{uuid.uuid4().hex}"
    own = [item.fingerprint for item in client.assemble([pool], count=5).items]
    entries = [
        ledger_pb2.Entry(fingerprint=fingerprint, record_time=clock.timestamp(n * clock.SECOND))
        for n, fingerprint in enumerate(["1,0,-10000", *own])
    ]
    client.ledgers.CreateLedger(ledger_pb2.CreateLedgerRequest(name=ledger))
    client.ledgers.AddEntries(ledger_pb2.AddEntriesRequest(ledger=ledger, entries=entries))

    def listed(*names):
        request = ledger_pb2.ListEntriesRequest(
            ledger=ledger, pools=names, oldest_first=True, page_size=2
        )
        return [e.fingerprint for e in all_pages(client.ledgers.ListEntries, request, "entries")]

    assert listed(pool) == own and listed() == ["1,0,-10000", *own]
    with refused("POOL_NOT_FOUND"):
        listed("pools/none")
    with refused("INVALID_ARGUMENT", "at most 100"):
        listed(*[pool] * 101)
