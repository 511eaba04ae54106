"""Class sets in SQL."""

from sqlalchemy import Connection, select

from wellposed.v1.class_set_pb2 import ClassSet, ListClassSetsRequest, ListClassSetsResponse
from wellposed_assembler.tables import class_sets
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name


def add(connection: Connection, class_set: ClassSet) -> None:
    row = {**_key(class_set.name), "create_time": clock.moment(class_set.create_time)}
    connection.execute(class_sets.insert(), {**row, **contents(class_set)})


def contents(class_set: ClassSet) -> dict[str, bytes]:
    head = ClassSet()
    head.CopyFrom(class_set)
    head.ClearField("sheets")
    body = ClassSet(sheets=class_set.sheets)
    return {"head": head.SerializeToString(), "body": body.SerializeToString()}


def get(connection: Connection, name: str) -> ClassSet:
    row = connection.execute(select(class_sets).filter_by(**_key(name))).one_or_none()
    if row is None:
        raise _not_found(name)
    return ClassSet.FromString(row.head + row.body)


def remove(connection: Connection, name: str) -> None:
    if not connection.execute(class_sets.delete().filter_by(**_key(name))).rowcount:
        raise _not_found(name)


def list_sets(connection: Connection, request: ListClassSetsRequest) -> ListClassSetsResponse:
    order = [class_sets.c.create_time, class_sets.c.name]
    query = select(class_sets.c.head, *order).filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, order, request)
    return ListClassSetsResponse(
        class_sets=[ClassSet.FromString(row.head) for row in rows], next_page_token=token
    )


def _key(name: str) -> dict[str, str]:
    return {"tenant": caller.tenant(), "name": checked_name("classSets", name)}


def _not_found(name: str) -> NotFound:
    return NotFound("CLASS_SET_NOT_FOUND", f"there is no class set {name}")
