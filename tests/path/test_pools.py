"""The atoms' pools: made once, and drawn from by every tenant against its own ledgers."""

import asyncio
import uuid

import pytest

from support import tokens
from support.calls import refused
from wellposed.client import AsyncClient, Client, NoSuchPaper
from wellposed.v1.assembler_pb2 import DeletePoolRequest, ListPapersRequest, ListPoolsRequest
from wellposed.v1.ledger_pb2 import GetLedgerRequest
from wellposed_cli.host import peers as hosted
from wellposed_cli.host.settings import Settings
from wellposed_runtime import caller
from wellposed_runtime.access.tokens import Secret
from wellposed_tutor.path import atoms, pools

ATOM = atoms.load()["how-many-solutions"]


def prints(items):
    return {item.fingerprint for item in items}


async def pool_of(peers):
    async def only(names):
        return names[0]

    return await pools.using(peers, [ATOM], only)


async def test_replicas_make_one_pool_for_all_tenants_who_keep_their_own_ledgers(shared_cluster):
    settings = Settings(("tutor",), shared_cluster.addresses, secret=Secret(tokens.SECRET))
    north, south, ledger = uuid.uuid4().hex, uuid.uuid4().hex, "ledgers/ada"

    async def draw(peers, tenant):
        with caller.acting_for(tenant):
            return prints(await pools.draw(peers, ATOM, 3, ledger, seed=1))

    async with hosted.client(settings, "") as one, hosted.client(settings, "") as other:
        first, second = await asyncio.gather(draw(one, north), draw(other, south))
        assert first == second and not first & await draw(other, north)
        pool = await pool_of(one)
        assert pool == await pool_of(other)
        assert (await pools.item(one, ATOM, min(first))).fingerprint == min(first)
    for tenant, met in ((north, 6), (south, 3)):
        with Client(shared_cluster.addresses, token=tokens.mint(tenant)) as admin:
            assert admin.ledgers.GetLedger(GetLedgerRequest(name=ledger)).ledger.entry_count == met
            assert not admin.pools.ListPools(ListPoolsRequest()).pools
            assert not admin.assembler.ListPapers(ListPapersRequest()).papers
            with refused("POOL_NOT_FOUND"):
                admin.assemble([pool], count=1)


def test_no_token_can_claim_the_shared_tenant(shared_cluster):
    token = tokens.mint(caller.SHARED_TENANT)
    with (
        Client(shared_cluster.addresses, token=token) as admin,
        refused("TOKEN_INVALID", "reserved"),
    ):
        admin.pools.ListPools(ListPoolsRequest())


async def test_without_tokens_a_pool_is_used_up_level_by_level_with_no_repeat(private_address):
    ledger = f"ledgers/{uuid.uuid4().hex}"
    async with AsyncClient(private_address) as peers:
        easiest = await pools.draw(peers, ATOM, 140, ledger, levels=[1])
        assert {item.level for item in easiest} == {1}
        [harder] = await pools.draw(peers, ATOM, 1, ledger, levels=[1], preview=True)
        assert harder.level > 1
        rest = await pools.draw(peers, ATOM, 639, ledger, exclude=[harder.fingerprint])
        assert len(prints([*easiest, *rest])) == 779
        assert await pools.draw(peers, ATOM, 1, ledger) == [harder]
        with pytest.raises(NoSuchPaper):
            await pools.draw(peers, ATOM, 1, ledger)


async def test_a_pool_that_has_gone_is_made_again(private_address):
    async with AsyncClient(private_address) as peers:
        before = await pools.draw(peers, ATOM, 2, seed=5)
        await peers.pools.DeletePool(DeletePoolRequest(name=await pool_of(peers)))
        assert await pools.draw(peers, ATOM, 2, seed=5) == before
