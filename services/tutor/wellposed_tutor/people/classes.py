"""Save, list and delete classes, in SQL. A class's record holds all but its learners."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, select

from wellposed.v1 import people_pb2 as pb
from wellposed_runtime import caller, paging
from wellposed_runtime.errors import invalid
from wellposed_runtime.sql import bulk_insert
from wellposed_tutor.people import batches, names, profiles, store
from wellposed_tutor.people.profiles import CLASS_FIELDS
from wellposed_tutor.people.tables import classes, learners, members

# As many as one class set has sheets for.
MAX_LEARNERS = 200


def save(connection: Connection, request: pb.SaveClassesRequest) -> pb.SaveClassesResponse:
    mask = profiles.masked(request.update_mask.paths, CLASS_FIELDS)
    named = batches.keys_of(
        "classes", request.classes, lambda row: names.checked("classes", row.name)
    )
    keys = [(caller.tenant(), name) for name in named]
    taken = batches.take(connection, classes, ["tenant", "name"], keys)
    class_ids = [stored.id for stored in taken]
    saved, rosters = [], {}
    for index, (row, stored) in enumerate(zip(request.classes, taken, strict=True)):
        before = pb.Class.FromString(stored.record)
        before.name, before.ledger = stored.name, names.ledger_of(stored.name)
        fields = mask or profiles.filled(row, CLASS_FIELDS)
        with batches.blaming("classes", index):
            saved.append(profiles.updated(before, row, fields))
            if "learners" in fields:
                rosters[index] = _checked_roster(row.learners)
    batches.put(connection, classes, taken, (each.SerializeToString() for each in saved))
    _replace_rosters(connection, class_ids, rosters)
    return pb.SaveClassesResponse(classes=_with_rosters(connection, class_ids, saved))


def page(connection: Connection, request: pb.ListClassesRequest) -> pb.ListClassesResponse:
    query = store.rows_of(classes)
    if request.learner:
        learner_id = store.learner(connection, request.learner).id
        query = query.join(members).where(members.c.learner_id == learner_id)
    rows, token = paging.page(connection, query, [classes.c.id], request)
    records = [pb.Class.FromString(row.record) for row in rows]
    found = _with_rosters(connection, [row.id for row in rows], records)
    return pb.ListClassesResponse(classes=found, next_page_token=token)


def remove(connection: Connection, name: str) -> None:
    removal = delete(classes).filter_by(tenant=caller.tenant(), name=name)
    if not connection.execute(removal).rowcount:
        raise store.no_class(name)


def _checked_roster(given: Sequence[str]) -> list[str]:
    if len(given) > MAX_LEARNERS:
        raise invalid(f"a class may have {MAX_LEARNERS} learners, and this has {len(given):,}")
    roster: list[str] = []
    for name in (names.checked("learners", each) for each in given):
        # Two pupils under one id would otherwise become one without a word.
        if name in roster:
            raise invalid(f"{name} is in the class twice")
        roster.append(name)
    return roster


def _replace_rosters(
    connection: Connection, class_ids: Sequence[int], rosters: Mapping[int, Sequence[str]]
) -> None:
    """`rosters` is by the index of the row."""
    replaced = [class_ids[index] for index in rosters]
    # Those who leave are held too: deleting one would take the same places in another order.
    everyone = [*_rosters(connection, replaced).values(), *rosters.values()]
    ids = batches.learner_ids(connection, (name for roster in everyone for name in roster))
    places = []
    for index, roster in rosters.items():
        with batches.blaming("classes", index):
            for name in roster:
                if name not in ids:
                    raise store.no_learner(name)
                places.append((class_ids[index], ids[name]))
    connection.execute(delete(members).where(members.c.class_id.in_(replaced)))
    connection.execute(bulk_insert(connection, members, ["class_id", "learner_id"], places))


def _rosters(connection: Connection, class_ids: Sequence[int]) -> Mapping[int, list[str]]:
    query = select(members.c.class_id, learners.c.name).join(learners)
    rosters = defaultdict(list)
    for class_id, name in connection.execute(query.where(members.c.class_id.in_(class_ids))):
        rosters[class_id].append(name)
    return rosters


def _with_rosters(
    connection: Connection, class_ids: Sequence[int], records: Sequence[pb.Class]
) -> Sequence[pb.Class]:
    rosters = _rosters(connection, class_ids)
    for class_id, record in zip(class_ids, records, strict=True):
        record.learners.extend(sorted(rosters.get(class_id, ())))
    return records
