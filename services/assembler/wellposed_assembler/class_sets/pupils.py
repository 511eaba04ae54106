"""Finds and erases one pupil's sheets. They are kept inside their sets, so every set is read."""

import unicodedata
from collections.abc import Iterator

from sqlalchemy import Connection, select

from wellposed.v1.class_set_pb2 import ClassSet, Sheet
from wellposed_assembler.class_sets import rules, store
from wellposed_assembler.class_sets.assembly import sharing_of
from wellposed_assembler.tables import class_sets, request_ids
from wellposed_runtime import caller
from wellposed_runtime.errors import invalid
from wellposed_runtime.resources import is_plain

_AT_ONCE = 20


def find(connection: Connection, pupil: str) -> list[ClassSet]:
    """The sets that hold the pupil, oldest first, without the other pupils' sheets."""
    if not is_plain(pupil, rules.MAX_KEY):
        raise invalid(f"a pupil's key is one line of 1 to {rules.MAX_KEY} characters")
    found = []
    for class_set in _every_set(connection):
        if own := [sheet for sheet in class_set.sheets if _is_for(sheet, pupil)]:
            class_set.ClearField("sheets")
            class_set.sheets.extend(own)
            # A copy, since a message holds on to the memory of all that it was read from.
            found.append(ClassSet.FromString(class_set.SerializeToString()))
    return found


def erase(connection: Connection, name: str, pupil: str) -> None:
    """From one set, whose row is held so that erasing a classmate cannot bring the sheet back."""
    key = {"tenant": caller.tenant(), "name": name}
    row = connection.execute(select(class_sets).filter_by(**key).with_for_update()).first()
    if row is None:
        return
    class_set = ClassSet.FromString(row.head)
    sheets = ClassSet.FromString(row.body).sheets
    class_set.sheets.extend(sheet for sheet in sheets if not _is_for(sheet, pupil))
    if not class_set.sheets:
        store.remove(connection, name)
        return
    class_set.sheet_count = len(class_set.sheets)
    class_set.sharing.CopyFrom(sharing_of(class_set.sheets))
    connection.execute(class_sets.update().filter_by(**key).values(store.contents(class_set)))


def forget_request(connection: Connection, ledger: str) -> None:
    requests = request_ids.table
    connection.execute(requests.delete().filter_by(tenant=caller.tenant(), resource=ledger))


def _every_set(connection: Connection) -> Iterator[ClassSet]:
    query = select(class_sets.c.head, class_sets.c.body).filter_by(tenant=caller.tenant())
    query = query.order_by(class_sets.c.create_time, class_sets.c.name)
    for row in connection.execute(query.execution_options(yield_per=_AT_ONCE)):
        yield ClassSet.FromString(row.head + row.body)


def _is_for(sheet: Sheet, pupil: str) -> bool:
    return unicodedata.normalize("NFC", sheet.pupil) == unicodedata.normalize("NFC", pupil)
