"""Assemble a paper in one transaction.

The request's ledgers are locked before the draw, and written before the commit. So two requests
on one ledger never share an item, and a crash leaves the paper and its entries, or neither.
"""

import contextlib
import secrets
from collections import Counter
from dataclasses import asdict

from sqlalchemy import Connection

from wellposed.names import FAMILY_NAMES
from wellposed.v1.assembler_pb2 import CreatePaperRequest, LedgerUse
from wellposed.v1.events_pb2 import PaperAssembled
from wellposed.v1.paper_pb2 import Gap, Paper, Shortfall
from wellposed.v1.pool_pb2 import SchemaInfo
from wellposed_assembler import selection
from wellposed_assembler.ledgers import store as ledgers
from wellposed_assembler.papers import rules, store
from wellposed_assembler.papers.stock import Stock
from wellposed_assembler.pools import records
from wellposed_assembler.tables import key_of, outbox, request_ids
from wellposed_runtime import clock
from wellposed_runtime.errors import GaveUp, NotFound, Refused
from wellposed_runtime.resources import checked_name, new_name

_EVER = -(2**63)
_GAPS_TOLD = 12


def create(connection: Connection, request: CreatePaperRequest) -> Paper:
    name = new_name("papers")
    if first := request_ids.claim(connection, request, name):
        return store.get(connection, first)
    uses = _open_ledgers(connection, request)
    paper = _assemble(connection, request, uses)
    now = clock.now()
    paper.name = name
    paper.create_time.CopyFrom(clock.timestamp(now))
    store.add(connection, paper)
    recording = {ledger_id: use.name for ledger_id, use in uses if not use.read_only}
    for ledger_id in recording:
        ledgers.record(connection, ledger_id, {item.fingerprint: now for item in paper.items}, name)
    assembled = PaperAssembled(
        paper=name, pools=request.pools, ledgers=recording.values(), item_count=len(paper.items)
    )
    outbox.add(connection, assembled)
    return paper


def preview(connection: Connection, request: CreatePaperRequest) -> Paper:
    return _assemble(connection, request, _open_ledgers(connection, request))


def _open_ledgers(
    connection: Connection, request: CreatePaperRequest
) -> list[tuple[int, LedgerUse]]:
    opened = []
    # Locking in one order keeps two requests from waiting for each other.
    for use in sorted(request.ledgers, key=lambda use: checked_name("ledgers", use.name)):
        if use.read_only:
            opened.append((ledgers.find(connection, use.name, lock=not request.preview), use))
        elif request.preview:
            with contextlib.suppress(NotFound):
                opened.append((ledgers.find(connection, use.name), use))
        else:
            opened.append((ledgers.find_or_create(connection, use.name), use))
    return opened


def _assemble(
    connection: Connection, request: CreatePaperRequest, uses: list[tuple[int, LedgerUse]]
) -> Paper:
    pools = [records.find_sealed(connection, name) for name in request.pools]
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
        [(ledger_id, _since(use)) for ledger_id, use in uses],
        frozenset(map(_key, request.exclude_fingerprints)),
        frozenset(_key(item.fingerprint) for item in original.items),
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
    return paper


def _fill_quotas(
    paper: Paper, request: CreatePaperRequest, schemas: list[SchemaInfo], stock: Stock
) -> selection.Selection:
    caps = rules.caps_for(schemas, request.caps)
    levels = {level: count for level, count in sorted(request.quotas.levels.items()) if count}
    chosen = selection.select(
        _sources(schemas),
        stock.groups(),
        stock.lookup,
        quotas=levels or request.quotas.count,
        caps=caps,
        seed=paper.seed,
        robust_first=request.robust_first,
    )
    paper.quotas.count = request.quotas.count
    paper.quotas.levels.update(levels)
    for cap in caps:
        paper.caps.add(name=cap.tag, cap=cap.limit, soft=cap.soft)
    paper.soft_cap_excess.update(chosen.excess)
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
        _sources(schemas),
        stock.groups(),
        stock.lookup,
        slots=slots,
        seed=paper.seed,
        robust_first=robust_first,
    )


def _sources(schemas: list[SchemaInfo]) -> list[selection.Source]:
    return [selection.Source(schema.name, FAMILY_NAMES[schema.family]) for schema in schemas]


def _since(use: LedgerUse) -> int:
    if not use.HasField("max_age"):
        return _EVER
    return max(clock.now() - use.max_age.ToMicroseconds(), _EVER)


def _key(fingerprint: str) -> str:
    return key_of(ledgers.checked_fingerprint(fingerprint))


def _refusal(shortfall: selection.NoSuchPaper) -> Refused:
    gaps = [Gap(**asdict(gap)) for gap in shortfall.gaps[:_GAPS_TOLD]]
    return Refused("NO_SUCH_PAPER", "\n".join(gap.message for gap in gaps), [Shortfall(gaps=gaps)])
