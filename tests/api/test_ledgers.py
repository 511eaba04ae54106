import contextlib
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from support.calls import all_pages, prints, refused
from support.schemas import quadratics
from wellposed.client import NoSuchPaper, WellposedError
from wellposed.v1 import ledger_pb2 as pb
from wellposed.v1.assembler_pb2 import LedgerUse


@pytest.fixture
def name():
    return f"ledgers/七年级 O'Neil; {uuid.uuid4()}"


@pytest.fixture
def pool(client):
    """Ten items, none of them tagged."""
    return client.generate(quadratics(2, 6)).pool


def entries(client, name):
    request = pb.ListEntriesRequest(ledger=name, page_size=4)
    return {e.fingerprint: e for e in all_pages(client.ledgers.ListEntries, request, "entries")}


def add(client, name, fingerprint, days_ago):
    entry = pb.Entry(fingerprint=fingerprint, record_time=datetime.now(UTC) - timedelta(days_ago))
    return client.ledgers.AddEntries(pb.AddEntriesRequest(ledger=name, entries=[entry])).ledger


def test_a_ledger_keeps_problems_from_coming_again_until_the_pool_is_used_up(client, pool, name):
    first, second = (client.assemble([pool], count=4, seed=1, ledgers=[name]) for _ in range(2))
    assert not prints(first) & prints(second)
    with pytest.raises(NoSuchPaper, match="ledger") as caught:
        client.assemble([pool], count=4, ledgers=[name])
    [gap] = caught.value.shortfall.gaps
    assert (gap.needed, gap.in_pools, gap.taken_by_ledger) == (4, 10, 8)
    recorded = entries(client, name)
    assert recorded.keys() == prints(first) | prints(second)
    entry = recorded[first.items[0].fingerprint]
    assert (entry.paper, entry.record_time) == (first.name, first.create_time)


def test_a_stored_ledger_and_a_list_of_fingerprints_give_the_same_paper(client, pool, name):
    met = prints(client.assemble([pool], count=3, ledgers=[name]))
    listed = client.assemble([pool], count=5, seed=7, exclude_fingerprints=met)
    assert client.assemble([pool], count=5, seed=7, ledgers=[name]).items == listed.items


def test_a_preview_records_nothing_and_shows_the_paper_to_come(client, pool, name):
    preview = client.assemble([pool], count=4, seed=2, ledgers=[name], preview=True)
    with refused("LEDGER_NOT_FOUND"):
        entries(client, name)
    assert client.assemble([pool], count=4, seed=2, ledgers=[name]).items == preview.items


def test_a_refusal_leaves_no_ledger_behind(client, pool, name):
    with pytest.raises(NoSuchPaper):
        client.assemble([pool], count=11, ledgers=[name])
    with refused("LEDGER_NOT_FOUND"):
        entries(client, name)


def test_a_read_only_ledger_excludes_but_must_exist(client, pool, name):
    use = LedgerUse(name=name, read_only=True)
    with refused("LEDGER_NOT_FOUND"):
        client.assemble([pool], count=1, ledgers=[use])
    met = prints(client.assemble([pool], count=5, ledgers=[name]))
    assert not met & prints(client.assemble([pool], count=5, ledgers=[use]))
    assert entries(client, name).keys() == met


def test_old_entries_can_come_again_and_are_then_dated_anew(client, pool, name):
    client.ledgers.CreateLedger(pb.CreateLedgerRequest(name=name))
    add(client, name, "1,-5,6", days_ago=40)
    add(client, name, "1,-6,8", days_ago=20)
    month = LedgerUse(name=name, max_age=timedelta(days=30))
    paper = client.assemble([pool], count=9, ledgers=[month])
    assert "1,-5,6" in prints(paper) and "1,-6,8" not in prints(paper)
    assert entries(client, name)["1,-5,6"].record_time == paper.create_time
    add(client, name, "1,-5,6", days_ago=40)
    assert entries(client, name)["1,-5,6"].record_time == paper.create_time


def test_entries_are_removed_by_fingerprint_and_by_age(client, name):
    client.ledgers.CreateLedger(pb.CreateLedgerRequest(name=name))
    longest = f"1,{'7' * 999},{3**2000}"
    for fingerprint, days in (("1,-5,6", 1), ("1,4,0", 50), (longest, 1)):
        add(client, name, fingerprint, days)
    removal = pb.RemoveEntriesRequest(
        ledger=name, fingerprints=["1, -5, 6"], recorded_before=datetime.now(UTC) - timedelta(9)
    )
    assert client.ledgers.RemoveEntries(removal).ledger.entry_count == 1
    assert list(entries(client, name)) == [longest]


def test_ledgers_are_created_once_listed_and_deleted(client, name):
    request = pb.CreateLedgerRequest(name=name, request_id=str(uuid.uuid4()))
    assert client.ledgers.CreateLedger(request) == client.ledgers.CreateLedger(request)
    with refused("LEDGER_EXISTS"):
        client.ledgers.CreateLedger(pb.CreateLedgerRequest(name=name))
    with refused("FINGERPRINT_INVALID"):
        add(client, name, "week 3", 0)
    add(client, name, "1,4,0", 0)
    listed = all_pages(client.ledgers.ListLedgers, pb.ListLedgersRequest(page_size=2), "ledgers")
    assert listed[-1] == client.ledgers.GetLedger(pb.GetLedgerRequest(name=name)).ledger
    client.ledgers.DeleteLedger(pb.DeleteLedgerRequest(name=name))
    assert client.ledgers.CreateLedger(pb.CreateLedgerRequest(name=name)).ledger.entry_count == 0


def test_twenty_requests_at_once_on_one_ledger_never_share_an_item(client, name):
    pool = client.generate(quadratics(2, 17)).pool

    def assemble(number):
        # Half name the ledgers the other way round, which must not deadlock.
        ledgers = [name, name + "b"][:: 1 if number % 2 else -1]
        return client.assemble([pool], count=6, seed=1, ledgers=ledgers)

    with ThreadPoolExecutor(20) as threads:
        made = list(threads.map(assemble, range(20)))
    assert len(set().union(*map(prints, made))) == len(entries(client, name)) == 120


def test_one_request_sent_many_times_at_once_records_one_paper(client, pool, name):
    options = {"count": 2, "ledgers": [name], "request_id": str(uuid.uuid4())}
    with ThreadPoolExecutor(8) as threads:
        made = list(threads.map(lambda _: client.assemble([pool], **options), range(8)))
    assert len({paper.name for paper in made}) == 1
    assert len(entries(client, name)) == 2


def test_a_ledger_that_keeps_being_deleted_fails_no_other_call(client, pool, name):
    def delete():
        with contextlib.suppress(WellposedError):
            client.ledgers.DeleteLedger(pb.DeleteLedgerRequest(name=name))

    def assemble():
        with contextlib.suppress(NoSuchPaper):
            client.assemble(pool, count=1, ledgers=name)

    calls = [delete, assemble, lambda: client.ledgers.ListLedgers(pb.ListLedgersRequest())]
    with ThreadPoolExecutor(4) as threads:
        errors = [future.exception() for future in [threads.submit(call) for call in calls * 40]]
    assert set(errors) == {None}


def test_a_request_is_the_same_in_whatever_order_its_exclusions_come(client, pool):
    met, options = ["1,-5,6", "1,-6,8"], {"count": 1, "request_id": str(uuid.uuid4())}
    first = client.assemble([pool], exclude_fingerprints=met, **options)
    assert client.assemble([pool], exclude_fingerprints=reversed(met), **options) == first
