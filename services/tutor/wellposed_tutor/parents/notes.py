"""Encouragement: from a parent's call, through the gate, to the child's unread notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from sqlalchemy import Connection, func, select

from wellposed.v1 import parent_pb2 as pb
from wellposed.v1.child_pb2 import ListUnreadNotesRequest
from wellposed.v1.people_pb2 import ParentLink
from wellposed_runtime import clock, paging, request_ids
from wellposed_runtime.errors import Exhausted, Exists, Invalid, invalid
from wellposed_runtime.resources import checked_name, is_plain, new_name
from wellposed_tutor.guard import Screened
from wellposed_tutor.guard import notes as gate
from wellposed_tutor.parents import store, weeks
from wellposed_tutor.parents.store import Link
from wellposed_tutor.parents.tables import notes
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.people import store as people
from wellposed_tutor.people.tables import parent_links

MOST_A_DAY: Final = 3
LONGEST: Final = 200
CHEERS: Final = {
    pb.CHEER_PROUD: "cheer.proud",
    pb.CHEER_EFFORT: "cheer.effort",
    pb.CHEER_KEEP_GOING: "cheer.keep_going",
    pb.CHEER_TELL_ME: "cheer.tell_me",
}


@dataclass(frozen=True)
class Unread:
    name: str
    sender: ParentLink
    text: Screened
    time: int


def send(
    connection: Connection, request: pb.SendEncouragementRequest, now: int
) -> pb.SendEncouragementResponse:
    """The link is held, so notes that are sent at the same time are counted in turn."""
    request_ids.check_form(request.request_id)
    link = store.callers_link(connection, request.learner)
    text, zone = _text(request, link), link.message.time_zone
    midnight = weeks.moment_of(weeks.day_of(now, zone), zone)
    today = select(func.count()).where(notes.c.link_id == link.id, notes.c.create_time >= midnight)
    left = MOST_A_DAY - connection.execute(today).scalar_one()
    repeated = select(notes).filter_by(link_id=link.id, request_id=request.request_id)
    if first := connection.execute(repeated).first():
        if first.cheer != request.cheer or (not first.cheer and first.text != text):
            raise Exists("REQUEST_ID_REUSED", "this request_id was used for a different request")
        return pb.SendEncouragementResponse(text=first.text, left_today=max(left, 0))
    if left <= 0:
        refusal = Words(link.message.language, "").of("refusal.too_many", count=MOST_A_DAY)
        raise Exhausted("TOO_MANY_NOTES", refusal.text)
    connection.execute(
        notes.insert().values(
            name=new_name("notes"),
            link_id=link.id,
            request_id=request.request_id or None,
            cheer=request.cheer,
            text=text,
            create_time=now,
        )
    )
    return pb.SendEncouragementResponse(text=text, left_today=left - 1)


def unread(connection: Connection, request: ListUnreadNotesRequest) -> tuple[list[Unread], str]:
    own = parent_links.c.learner_id == people.calling_learner(connection).id
    query = select(notes, parent_links.c.record).join_from(notes, parent_links)
    query = query.where(own, notes.c.read_time.is_(None))
    rows, token = paging.page(connection, query, [notes.c.id], request)
    found = [
        Unread(row.name, ParentLink.FromString(row.record), text, row.create_time)
        for row in rows
        if (text := gate.note(row.text))
    ]
    return found, token


def mark_read(connection: Connection, names: Sequence[str]) -> None:
    if len(names) > paging.MAX_SIZE:
        raise invalid(f"at most {paging.MAX_SIZE:,} notes can be marked at once")
    own = select(parent_links.c.id).filter_by(learner_id=people.calling_learner(connection).id)
    named = notes.c.name.in_([checked_name("notes", name) for name in names])
    change = notes.update().where(notes.c.link_id.in_(own), named, notes.c.read_time.is_(None))
    connection.execute(change.values(read_time=clock.now()))


def _text(request: pb.SendEncouragementRequest, link: Link) -> str:
    if request.cheer in CHEERS:
        return Words(link.child.language, "").of(CHEERS[request.cheer]).text
    if not is_plain(text := request.note.strip(), LONGEST):
        raise invalid(f"give a cheer, or a note of one line and 1 to {LONGEST} characters")
    if gate.note(text) is None:
        refusal = Words(link.message.language, "").of("refusal.number")
        raise Invalid("NOTE_HOLDS_NUMBER", refusal.text)
    return text
