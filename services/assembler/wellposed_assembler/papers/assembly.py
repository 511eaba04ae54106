"""Assemble a paper in one transaction.

The request's ledgers are locked before the draw, and written before the commit. So two requests
on one ledger never share an item, and a crash leaves the paper and its entries, or neither.
"""

import secrets
from collections import Counter

from sqlalchemy import Connection

from wellposed.names import FAMILY_NAMES
from wellposed.v1.assembler_pb2 import CreatePaperRequest
from wellposed.v1.events_pb2 import PaperAssembled
from wellposed.v1.paper_pb2 import Paper
from wellposed.v1.pool_pb2 import SchemaInfo
from wellposed_assembler import selection
from wellposed_assembler.ledgers import store as ledgers
from wellposed_assembler.ledgers.uses import OpenLedger, open_all
from wellposed_assembler.papers import rules, store
from wellposed_assembler.papers.stock import Stock, keys_of
from wellposed_assembler.pools import records
from wellposed_assembler.tables import outbox, request_ids
from wellposed_runtime import clock
from wellposed_runtime.errors import GaveUp, Refused
from wellposed_runtime.resources import new_name


def create(connection: Connection, request: CreatePaperRequest) -> Paper:
    name = new_name("papers")
    if first := request_ids.claim(connection, request, name):
        return store.get(connection, first)
    uses = _open(connection, request)
    paper = _assemble(connection, request, uses)
    now = clock.now()
    paper.name = name
    paper.create_time.CopyFrom(clock.timestamp(now))
    store.add(connection, paper)
    recording = {ledger.id: ledger.use.name for ledger in uses if not ledger.use.read_only}
    for ledger_id in recording:
        ledgers.record(connection, ledger_id, {item.fingerprint: now for item in paper.items}, name)
    assembled = PaperAssembled(
        paper=name, pools=request.pools, ledgers=recording.values(), item_count=len(paper.items)
    )
    outbox.add(connection, assembled)
    return paper


def preview(connection: Connection, request: CreatePaperRequest) -> Paper:
    return _assemble(connection, request, _open(connection, request))


def _open(connection: Connection, request: CreatePaperRequest) -> list[OpenLedger]:
    return open_all(connection, [request.ledgers], preview=request.preview)[0]


def _assemble(connection: Connection, request: CreatePaperRequest, uses: list[OpenLedger]) -> Paper:
    pools = [records.find_to_draw_from(connection, name) for name in request.pools]
    schemas = [record.pool.schema for record in pools]
    original = request.parallel_to
    if request.HasField("parallel_to_name"):
        original = store.get(connection, request.parallel_to_name)
    language = request.language or original.language or "en"
    rules.check_language(language)
    paper = Paper(
        schema_name="+".join(schema.name for schema in schemas),
        title=request.title or original.title or rules.title_for(schemas, language),
        seed=request.seed if request.HasField("seed") else secrets.randbelow(10**9),
        language=language,
    )
    stock = Stock(
        connection,
        [record.id for record in pools],
        uses,
        keys_of(request.exclude_fingerprints),
        keys_of(item.fingerprint for item in original.items),
    )
    try:
        if request.HasField("quotas"):
            picks = _fill_quotas(paper, request, schemas, stock).picks
        else:
            picks = _fill_twins(paper, original, request.robust_first, schemas, stock).picks
    except selection.NoSuchPaper as shortfall:
        raise _refusal(shortfall) from None
    except selection.SelectionTimeout as timeout:
        raise GaveUp("SELECTION_TIMEOUT", str(timeout)) from None
    for (group, _), item in zip(picks, stock.items(picks), strict=True):
        paper.items.append(rules.translate(item, schemas[group.source], language))
    rules.note_origins(paper, [record.pool for record in pools], picks)
    return paper


def _fill_quotas(
    paper: Paper, request: CreatePaperRequest, schemas: list[SchemaInfo], stock: Stock
) -> selection.Selection:
    caps = rules.caps_for(schemas, request.caps)
    chosen = selection.select(
        rules.sources_of(schemas),
        stock.groups(),
        stock.lookup,
        quotas=rules.demand_of(request.quotas),
        caps=caps,
        seed=paper.seed,
        robust_first=request.robust_first,
    )
    rules.note_terms(paper, request.quotas, caps, chosen.excess)
    return chosen


def _fill_twins(
    paper: Paper, original: Paper, robust_first: bool, schemas: list[SchemaInfo], stock: Stock
) -> selection.Selection:
    rules.check_size(len(original.items))
    slots = [
        selection.Slot(FAMILY_NAMES.get(item.family, "unknown"), item.level, (*sorted(item.tags),))
        for item in original.items
    ]
    paper.quotas.levels.update(Counter(slot.level for slot in slots))
    # With the same tags slot by slot, the form keeps and exceeds just what its original does.
    paper.caps.extend(original.caps)
    paper.soft_cap_excess.update(original.soft_cap_excess)
    return selection.select_twins(
        rules.sources_of(schemas),
        stock.groups(),
        stock.lookup,
        slots=slots,
        seed=paper.seed,
        robust_first=robust_first,
    )


def _refusal(shortfall: selection.NoSuchPaper) -> Refused:
    told = rules.shortfall_of(shortfall.gaps)
    return Refused("NO_SUCH_PAPER", "\n".join(gap.message for gap in told.gaps), [told])
