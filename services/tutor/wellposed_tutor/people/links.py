"""Save, find, list and delete the links between parents and learners, in SQL."""

from sqlalchemy import ColumnElement, Connection, and_, delete, select

from wellposed.v1 import people_pb2 as pb
from wellposed_runtime import caller, paging
from wellposed_runtime.errors import NotFound
from wellposed_tutor.people import batches, names, profiles, store
from wellposed_tutor.people.profiles import PERSON_FIELDS
from wellposed_tutor.people.tables import learners, parent_links

_Naming = pb.ParentLink | pb.GetParentLinkRequest | pb.DeleteParentLinkRequest


def save(connection: Connection, request: pb.SaveParentLinksRequest) -> pb.SaveParentLinksResponse:
    mask = profiles.masked(request.update_mask.paths, PERSON_FIELDS)
    pairs = batches.keys_of("parent_links", request.parent_links, _pair)
    ids = batches.learner_ids(connection, (learner for _, learner in pairs))
    for index, (_, learner) in enumerate(pairs):
        if learner not in ids:
            with batches.blaming("parent_links", index):
                raise store.no_learner(learner)
    keys = [(ids[learner], parent) for parent, learner in pairs]
    taken = batches.take(connection, parent_links, ["learner_id", "parent"], keys)
    saved = []
    for index, (row, stored) in enumerate(zip(request.parent_links, taken, strict=True)):
        before = pb.ParentLink.FromString(stored.record)
        before.parent, before.learner = pairs[index]
        with batches.blaming("parent_links", index):
            saved.append(profiles.updated(before, row, mask or profiles.filled(row, PERSON_FIELDS)))
    batches.put(connection, parent_links, taken, (each.SerializeToString() for each in saved))
    return pb.SaveParentLinksResponse(parent_links=saved)


def get(connection: Connection, request: pb.GetParentLinkRequest) -> pb.ParentLink:
    record = connection.scalar(select(parent_links.c.record).where(_is_link(request)))
    if record is None:
        raise _not_found(request)
    return pb.ParentLink.FromString(record)


def page(connection: Connection, request: pb.ListParentLinksRequest) -> pb.ListParentLinksResponse:
    query = store.rows_of(parent_links)
    if request.parent:
        query = query.filter_by(parent=names.checked("parents", request.parent))
    if request.learner:
        query = query.filter_by(learner_id=store.learner(connection, request.learner).id)
    rows, token = paging.page(connection, query, [parent_links.c.id], request)
    found = [pb.ParentLink.FromString(row.record) for row in rows]
    return pb.ListParentLinksResponse(parent_links=found, next_page_token=token)


def remove(connection: Connection, request: pb.DeleteParentLinkRequest) -> None:
    if not connection.execute(delete(parent_links).where(_is_link(request))).rowcount:
        raise _not_found(request)


def _pair(link: _Naming) -> tuple[str, str]:
    return names.checked("parents", link.parent), names.checked("learners", link.learner)


def _is_link(link: _Naming) -> ColumnElement[bool]:
    parent, learner = _pair(link)
    learner_id = select(learners.c.id).filter_by(tenant=caller.tenant(), name=learner)
    return and_(
        parent_links.c.parent == parent, parent_links.c.learner_id == learner_id.scalar_subquery()
    )


def _not_found(link: _Naming) -> NotFound:
    return NotFound("PARENT_LINK_NOT_FOUND", f"{link.parent} is not linked to {link.learner}")
