"""A tenant's library in SQL, laid over the shipped links. Whoever changes a link holds its row."""

from sqlalchemy import Connection, select

from wellposed.v1 import interest_link_pb2 as pb
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import NotFound, invalid
from wellposed_runtime.resources import checked_name, new_name
from wellposed_runtime.sql import insert
from wellposed_tutor.path import atoms
from wellposed_tutor.path.interests import content, review, tables
from wellposed_tutor.storage import request_ids


def find(connection: Connection, name: str, lock: bool = False) -> pb.InterestLink:
    name = checked_name("interestLinks", name)
    query = select(tables.links.c.record).filter_by(tenant=caller.tenant(), name=name)
    record = connection.scalar(query.with_for_update() if lock else query)
    link = _current(record) if record else content.shipped().get(name)
    if link is None:
        raise NotFound("INTEREST_LINK_NOT_FOUND", f"there is no link {name}")
    return link


def links(connection: Connection, atom: str = "") -> list[pb.InterestLink]:
    """All of them, or all to one atom, in the order of their names."""
    query = select(tables.links.c.record).filter_by(tenant=caller.tenant())
    records = connection.scalars(query.filter_by(atom=atom) if atom else query)
    found = {**content.shipped(), **{link.name: link for link in map(_current, records) if link}}
    return [link for _, link in sorted(found.items()) if atom in ("", link.draft.atom)]


def page(
    connection: Connection, request: pb.ListInterestLinksRequest
) -> pb.ListInterestLinksResponse:
    if request.status not in pb.InterestLinkStatus.values():
        raise invalid("the status must be pending, verified or rejected")
    atom = request.atom and atoms.load().named(request.atom).name
    interest = request.interest and content.known_interest(request.interest)
    (after,) = paging.read_token(request.page_token, [str]) if request.page_token else [""]
    size = paging.page_size(request)
    rest = [
        link
        for link in links(connection, atom)
        if link.name > after
        and interest in ("", link.draft.interest)
        and request.status in (pb.INTEREST_LINK_STATUS_UNSPECIFIED, link.status)
    ]
    token = paging.write_token([rest[size - 1].name]) if len(rest) > size else ""
    return pb.ListInterestLinksResponse(links=rest[:size], next_page_token=token)


def create(
    connection: Connection, request: pb.CreateInterestLinkRequest, check: pb.InterestLinkCheck
) -> pb.InterestLink:
    name = new_name("interestLinks")
    if first := request_ids.claim(connection, request, name):
        return find(connection, first)
    return _save(connection, review.submitted(name, request.draft, check, _subject()))


def edit(
    connection: Connection, request: pb.UpdateInterestLinkRequest, check: pb.InterestLinkCheck
) -> pb.InterestLink:
    link = find(connection, request.name, lock=True)
    review.require_own(link)
    review.require_unchanged(link, request.etag)
    return _save(connection, review.submitted(link.name, request.draft, check, _subject()))


def approve(connection: Connection, request: pb.ApproveInterestLinkRequest) -> pb.InterestLink:
    link = find(connection, request.name, lock=True)
    review.require_unchanged(link, request.etag)
    return _save(connection, review.approved(link, _subject()))


def reject(connection: Connection, name: str) -> pb.InterestLink:
    return _save(connection, review.rejected(find(connection, name, lock=True), _subject()))


def _subject() -> str:
    return caller.current.get().subject


def _current(record: bytes) -> pb.InterestLink | None:
    """None for a shipped link that has since been withdrawn."""
    stored = pb.InterestLink.FromString(record)
    if not stored.shipped:
        return stored
    shipped = content.shipped().get(stored.name)
    return review.carried_over(shipped, stored) if shipped else None


def _save(connection: Connection, link: pb.InterestLink) -> pb.InterestLink:
    link.update_time.CopyFrom(clock.timestamp(clock.now()))
    key = {"tenant": caller.tenant(), "name": link.name}
    row = {"atom": link.draft.atom, "record": link.SerializeToString()}
    statement = insert(connection, tables.links).values(**key, **row)
    connection.execute(statement.on_conflict_do_update(index_elements=list(key), set_=row))
    return link
