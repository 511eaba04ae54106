"""A page of an export: the tutor's rows, table by table, and then what the assembler keeps."""

from typing import Any, Final

from sqlalchemy import Connection

from wellposed.client import AsyncClient, WellposedError, async_pages
from wellposed.v1.class_set_pb2 import FindPupilSheetsRequest
from wellposed.v1.ledger_pb2 import ListEntriesRequest
from wellposed_runtime import paging
from wellposed_runtime.database import Database
from wellposed_tutor.parents.export import rows
from wellposed_tutor.people.store import StoredLearner

Page = tuple[list[tuple[str, dict[str, Any]]], str]

ENTRIES: Final = "assembler_entries"
SHEETS: Final = "assembler_class_sets"


async def page(
    database: Database, peers: AsyncClient, learner: StoredLearner, request: paging.PageRequest
) -> Page:
    """A token is a table and a count of rows. The assembler's own would hold a fingerprint."""
    size, table, skip = paging.page_size(request), next(iter(rows.tables())), 0
    if request.page_token:
        table, skip = paging.read_token(request.page_token, [str, int])
    if skip < 0 or table not in (*rows.tables(), ENTRIES, SHEETS):
        raise paging.bad_token()
    if table in rows.tables():
        return await database.read(_stored, learner.id, table, skip, size)
    if table == ENTRIES:
        found, following = await _entries(peers, learner), paging.write_token([SHEETS, 0])
    else:
        found, following = await _sheets(peers, learner), ""
    token = paging.write_token([table, skip + size]) if len(found) > skip + size else following
    return [(table, row) for row in found[skip : skip + size]], token


def _stored(connection: Connection, learner_id: int, first: str, skip: int, size: int) -> Page:
    names, found = list(rows.tables()), list[tuple[str, dict[str, Any]]]()
    for table in names[names.index(first) :]:
        some = rows.read(connection, table, learner_id, skip, size - len(found))
        found += [(table, row) for row in some]
        if len(found) == size:
            return found, paging.write_token([table, skip + len(some)])
        skip = 0
    return found, paging.write_token([ENTRIES, 0])


async def _entries(peers: AsyncClient, learner: StoredLearner) -> list[dict[str, Any]]:
    request = ListEntriesRequest(ledger=learner.message.ledger, page_size=paging.MAX_SIZE)
    listed = async_pages(peers.ledgers.ListEntries, request)
    try:
        entries = [entry async for some in listed for entry in some.entries]
    except WellposedError as error:
        if error.reason != "LEDGER_NOT_FOUND":
            raise
        return []
    entries.sort(key=lambda entry: entry.record_time.ToMicroseconds())
    return list(map(rows.as_dict, entries))


async def _sheets(peers: AsyncClient, learner: StoredLearner) -> list[dict[str, Any]]:
    request = FindPupilSheetsRequest(pupil=learner.message.name)
    return [
        {
            "name": each.name,
            "title": each.title,
            "create_time": each.create_time.ToJsonString(),
            "display_name": sheet.display_name,
            "paper": rows.as_dict(sheet.paper),
        }
        for each in (await peers.class_sets.FindPupilSheets(request)).class_sets
        for sheet in each.sheets
    ]
