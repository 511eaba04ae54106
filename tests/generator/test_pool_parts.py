"""Work on a pool that is done piece by piece: batches in parts, and certifying again."""

import random
from contextlib import aclosing
from types import SimpleNamespace

import pytest

from support.calls import all_pages
from support.schemas import quadratics
from wellposed.v1.assembler_pb2 import ListItemsRequest, OpenPoolRequest
from wellposed.v1.events_pb2 import Batch, CandidatesJudged, CandidatesProposed
from wellposed.v1.generator_pb2 import JobInput
from wellposed.v1.item_pb2 import (
    FAMILY_QUADRATIC,
    VERDICT_ANSWER_MISMATCH,
    VERDICT_UNDECIDABLE,
    VERDICT_WELL_POSED,
    Item,
)
from wellposed.v1.pool_pb2 import POOL_STATE_FILLING, POOL_STATE_SEALED
from wellposed.v1.verifier_pb2 import DescribeResponse, Judgement, VerifyResponse
from wellposed_assembler.pools import contents, filling, records
from wellposed_assembler.pools.recertifying import recertify
from wellposed_cli.host import judging
from wellposed_cli.host.stores import database_of
from wellposed_generator import expansion, schema
from wellposed_runtime import caller
from wellposed_runtime.bus import MAX_PAYLOAD, check_size, parts
from wellposed_verifier.servicers import verify

# 30 candidates, of which half repeat another.
SCHEMA = schema.load(quadratics(a="int in [1, 2]"))
ITEMS = expansion.build(SCHEMA, expansion.plan(SCHEMA, 0).indices)


@pytest.fixture
async def store(tmp_path):
    async with database_of("assembler", tmp_path, durable=False) as database:
        await database.open()
        with caller.acting_for("school"):
            yield database


async def opened(store, name, size):
    """The judged batches of a new pool."""
    firsts = range(0, len(ITEMS), size)
    request = OpenPoolRequest(
        name=name, schema=expansion.describe(SCHEMA), candidates=len(ITEMS), batch_count=len(firsts)
    )
    await store.write(filling.open_pool, request)
    return [
        CandidatesJudged(
            batch=Batch(pool=name, number=number, first_position=first),
            items=ITEMS[first : first + size],
            judgements=verify(ITEMS[first : first + size]).judgements,
        )
        for number, first in enumerate(firsts)
    ]


async def put(store, judged):
    await store.write(filling.store_batch, judged, judged.SerializeToString())
    return (await store.read(records.find, judged.batch.pool)).pool


async def filled(store, name="pools/whole"):
    return [await put(store, judged) for judged in await opened(store, name, 10)][-1]


@pytest.mark.parametrize("seed", range(3))
async def test_parts_that_overlap_and_come_in_any_order_make_the_same_pool(store, seed):
    expected, chance = await filled(store), random.Random(seed)
    [whole] = await opened(store, "pools/parts", len(ITEMS))
    missing = set(range(len(ITEMS)))
    while missing:
        start = max(0, chance.choice(sorted(missing)) - chance.randrange(4))
        stop = min(len(ITEMS), start + chance.randint(1, 9))
        pool = await put(store, parts.cut(whole, start, stop))
        missing -= set(range(start, stop))
        assert pool.report.judged == len(ITEMS) - len(missing)
        assert pool.state == (POOL_STATE_FILLING if missing else POOL_STATE_SEALED)
    assert pool.report == expected.report
    pages = [
        await store.read(contents.list_items, ListItemsRequest(pool=each.name))
        for each in (pool, expected)
    ]
    assert pages[0] == pages[1]
    assert len(pages[0].items) == 15


@pytest.mark.parametrize(
    ("clauses", "count"),
    [
        # Short statements whose answers and certificates are long.
        ('statement "x = 10^990 + {r}" answer { r: int in [1, 600] } solution "10^990+{r}"', 600),
        # The items that are weighed, every 20th, are all among the light ones.
        (
            'statement "x = {r}" param { m: int in [1, 32] n: int in [0, 19] } '
            "answer { r: 10^(min(n, 1) * 990) + 20 * m + n }",
            640,
        ),
    ],
    ids=["judged", "proposed"],
)
def test_a_batch_too_large_for_the_bus_still_fills_its_pool(client, clauses, count):
    text = f'schema "long" family linear ask "{{poly}}" {clauses}'
    job = client.generate(JobInput(schema_text=text))
    items = all_pages(client.pools.ListItems, ListItemsRequest(pool=job.pool), "items")
    assert job.report.unique == len(items) == count
    assert sum(item.ByteSize() for item in items) > MAX_PAYLOAD


@pytest.mark.capped
async def test_a_judgement_too_large_for_any_message_costs_only_its_own_item():
    sent = []

    def weighing(size):
        judgement = Judgement(verdict=VERDICT_WELL_POSED, fingerprint="1" * size)
        judgement.fingerprint = "1" * (2 * size - judgement.ByteSize())
        return judgement

    async def judge(_):
        most = judging.MAX_JUDGEMENT_BYTES
        return VerifyResponse(judgements=map(weighing, (most, most + 1, most, most)))

    async def send(queue, key, payload):
        check_size(payload)
        sent.append((key, CandidatesJudged.FromString(payload)))

    proposed = CandidatesProposed(batch=Batch(tenant="school"), items=[Item()] * 4)
    consumer = judging.consumer(SimpleNamespace(send=send), judge, None)
    await consumer.handle(proposed.SerializeToString())
    first, second, *others = (each for _, part in sent for each in part.judgements)
    assert [first.verdict, *(each.verdict for each in others)] == [VERDICT_WELL_POSED] * 3
    assert second.verdict == VERDICT_UNDECIDABLE and "limit of 500,000 bytes" in second.detail
    assert len(dict(sent)) == len(sent) == 3


class Stricter:
    """A verifier that rejects whatever has the root 1."""

    def __init__(self, name):
        self.name, self.asked, self.verifier = name, 0, self

    async def Describe(self, _):
        return DescribeResponse(verifier=self.name, families=[FAMILY_QUADRATIC])

    async def Verify(self, request):
        self.asked += len(request.items)
        found = verify(request.items)
        found.verifier = self.name
        for item, judgement in zip(request.items, found.judgements, strict=True):
            if "1" in item.answers:
                judgement.verdict = VERDICT_ANSWER_MISMATCH
        return found


async def one_step(store, peers):
    async with aclosing(recertify("pools/whole", store, peers)) as stream:
        return await anext(stream)


async def test_certifying_again_ends_even_if_every_stream_breaks_after_one_message(store):
    before, peers = await filled(store), Stricter("strict/1")
    steps = [await one_step(store, peers) for _ in range(3)]
    assert [(step.done, step.withdrawn) for step in steps] == [(10, 10), (20, 10), (30, 10)]
    assert (await store.read(records.find, before.name)).pool == before
    last = await one_step(store, peers)
    assert (last.withdrawn, last.pool.report.rejected, last.pool.report.unique) == (10, 10, 10)
    assert "strict/1" in last.pool.verifiers
    assert peers.asked == len(ITEMS)
    assert (await one_step(store, peers)).done == 10


async def test_another_verifier_starts_from_the_beginning(store):
    await filled(store)
    await one_step(store, Stricter("strict/1"))
    assert (await one_step(store, Stricter("strict/2"))).done == 10


async def test_a_call_that_another_overtakes_still_ends(store):
    await filled(store)
    peers = Stricter("strict/1")
    slow = recertify("pools/whole", store, peers)
    await anext(slow)
    *_, first = [step async for step in recertify("pools/whole", store, peers)]
    *_, second = [step async for step in slow]
    assert (first.withdrawn, second.withdrawn, second.pool) == (10, 0, first.pool)
