"""Save, list and delete learners, in SQL."""

from sqlalchemy import Connection, delete

from wellposed.v1 import people_pb2 as pb
from wellposed_runtime import caller, paging
from wellposed_tutor.people import batches, names, profiles, store
from wellposed_tutor.people.profiles import PERSON_FIELDS
from wellposed_tutor.people.tables import learners, members


def save(connection: Connection, request: pb.SaveLearnersRequest) -> pb.SaveLearnersResponse:
    mask = profiles.masked(request.update_mask.paths, PERSON_FIELDS)
    named = batches.keys_of(
        "learners", request.learners, lambda row: names.checked("learners", row.name)
    )
    keys = [(caller.tenant(), name) for name in named]
    taken = batches.take(connection, learners, ["tenant", "name"], keys)
    saved = []
    for index, (row, stored) in enumerate(zip(request.learners, taken, strict=True)):
        before = pb.Learner.FromString(stored.record)
        before.name, before.ledger = stored.name, names.ledger_of(stored.name)
        with batches.blaming("learners", index):
            saved.append(profiles.updated(before, row, mask or profiles.filled(row, PERSON_FIELDS)))
    batches.put(connection, learners, taken, (each.SerializeToString() for each in saved))
    return pb.SaveLearnersResponse(learners=saved)


def page(connection: Connection, request: pb.ListLearnersRequest) -> pb.ListLearnersResponse:
    query = store.rows_of(learners)
    if request.school_class:
        class_id = store.school_class(connection, request.school_class).id
        query = query.join(members).where(members.c.class_id == class_id)
    rows, token = paging.page(connection, query, [learners.c.id], request)
    found = [pb.Learner.FromString(row.record) for row in rows]
    return pb.ListLearnersResponse(learners=found, next_page_token=token)


def remove(connection: Connection, name: str) -> None:
    removal = delete(learners).filter_by(tenant=caller.tenant(), name=name)
    if not connection.execute(removal).rowcount:
        raise store.no_learner(name)
