"""Assemble a class set in one transaction.

The ledgers of the class and of all its pupils are locked before the draw, in the order that papers
lock them, and written before the commit. So every sheet is stored and recorded, or none is.
"""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection

from wellposed.v1.class_set_pb2 import ClassSet, CreateClassSetRequest, Sharing, Sheet
from wellposed.v1.events_pb2 import ClassSetAssembled
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler import selection
from wellposed_assembler.class_sets import refusals, store
from wellposed_assembler.ledgers import store as ledgers
from wellposed_assembler.ledgers.uses import OpenLedger, open_all, who_has_met
from wellposed_assembler.papers import rules
from wellposed_assembler.papers.stock import Stock, keys_of
from wellposed_assembler.pools import records
from wellposed_assembler.selection import sets
from wellposed_assembler.tables import outbox, request_ids
from wellposed_runtime import clock
from wellposed_runtime.errors import GaveUp
from wellposed_runtime.resources import new_name


@dataclass(frozen=True)
class _Ledgers:
    of_class: Sequence[OpenLedger]
    of_pupils: Sequence[Sequence[OpenLedger]]


def create(connection: Connection, request: CreateClassSetRequest) -> ClassSet:
    name = new_name("classSets")
    if first := request_ids.claim(connection, request, name):
        return store.get(connection, first)
    opened = _open(connection, request)
    class_set = _assemble(connection, request, opened)
    class_set.name = name
    class_set.create_time.CopyFrom(clock.timestamp(clock.now()))
    store.add(connection, class_set)
    for sheet, own in zip(class_set.sheets, opened.of_pupils, strict=True):
        _record(connection, class_set, [sheet], own)
    assembled = ClassSetAssembled(
        class_set=name,
        pools=request.pools,
        ledgers=_record(connection, class_set, class_set.sheets, opened.of_class),
        sheet_count=class_set.sheet_count,
        items_per_sheet=len(class_set.sheets[0].paper.items),
    )
    outbox.add(connection, assembled)
    return class_set


def preview(connection: Connection, request: CreateClassSetRequest) -> ClassSet:
    return _assemble(connection, request, _open(connection, request))


def sharing_of(sheets: Sequence[Sheet]) -> Sharing:
    found = sets.sharing_of([item.fingerprint for item in sheet.paper.items] for sheet in sheets)
    return Sharing(**asdict(found))


def _open(connection: Connection, request: CreateClassSetRequest) -> _Ledgers:
    owners = [request.ledgers, *(pupil.ledgers for pupil in request.pupils)]
    of_class, *of_pupils = open_all(connection, owners, preview=request.preview)
    return _Ledgers(of_class, of_pupils)


def _record(
    connection: Connection,
    class_set: ClassSet,
    sheets: Sequence[Sheet],
    opened: Sequence[OpenLedger],
) -> list[str]:
    """Record the sheets in those of the ledgers that are not only read, and name them."""
    now = clock.moment(class_set.create_time)
    times = {item.fingerprint: now for sheet in sheets for item in sheet.paper.items}
    recording = {ledger.id: ledger.use.name for ledger in opened if not ledger.use.read_only}
    for ledger_id in recording:
        ledgers.record(connection, ledger_id, times, class_set.name)
    return list(recording.values())


def _assemble(connection: Connection, request: CreateClassSetRequest, opened: _Ledgers) -> ClassSet:
    pools = [records.find_published(connection, name) for name in request.pools]
    schemas = [record.pool.schema for record in pools]
    language = request.language or "en"
    class_set = ClassSet(
        title=request.title or rules.title_for(schemas, language),
        language=language,
        seed=request.seed if request.HasField("seed") else secrets.randbelow(10**9),
        sheet_count=len(request.pupils),
    )
    excluded = keys_of(request.exclude_fingerprints)
    stock = Stock(connection, [record.id for record in pools], opened.of_class, excluded)
    caps = rules.caps_for(schemas, request.caps)
    chosen = _select(request, rules.sources_of(schemas), caps, class_set.seed, stock, opened)
    picks = list(dict.fromkeys(pick for sheet in chosen for pick in sheet.picks))
    items = {
        (group, place): rules.translate(item, schemas[group.source], language)
        for (group, place), item in zip(picks, stock.items(picks), strict=True)
    }
    for pupil, sheet in zip(request.pupils, chosen, strict=True):
        paper = Paper(
            schema_name="+".join(schema.name for schema in schemas),
            title=class_set.title,
            seed=class_set.seed,
            language=language,
            items=[items[pick] for pick in sheet.picks],
        )
        rules.note_terms(paper, request.quotas, caps, sheet.excess)
        rules.note_origins(paper, [record.pool for record in pools], sheet.picks)
        class_set.sheets.add(pupil=pupil.pupil, display_name=pupil.display_name, paper=paper)
    class_set.sharing.CopyFrom(sharing_of(class_set.sheets))
    return class_set


def _select(
    request: CreateClassSetRequest,
    sources: Sequence[selection.Source],
    caps: Sequence[selection.Cap],
    seed: int,
    stock: Stock,
    opened: _Ledgers,
) -> list[selection.Selection]:
    def lookup(
        group: selection.Group, places: Sequence[int]
    ) -> list[selection.Taken | frozenset[int]]:
        found = stock.inspect(group, places)
        still_in = [key for key, why in found.items() if why is None]
        met = who_has_met(stock.connection, opened.of_pupils, still_in)
        return [why or frozenset(met.get(key, ())) for key, why in found.items()]

    try:
        return sets.select_set(
            sources,
            stock.groups(),
            lookup,
            pupils=len(request.pupils),
            quotas=rules.demand_of(request.quotas),
            caps=caps,
            seed=seed,
            robust_first=request.robust_first,
        )
    except selection.NoSuchPaper as short:
        raise refusals.for_the_class(request, short.gaps) from None
    except sets.NoSheetFor as short:
        raise refusals.for_pupils(request, short.pupils, short.gaps) from None
    except sets.NoCommonOutline as apart:
        raise refusals.for_no_common_outline(request, apart.pupils) from None
    except selection.SelectionTimeout as timeout:
        raise GaveUp("SELECTION_TIMEOUT", str(timeout)) from None
