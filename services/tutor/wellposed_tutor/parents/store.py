"""Links, choices and the record, as parents' calls read them from SQL. Nothing is cached."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select

from wellposed.v1.people_pb2 import Learner, ParentLink
from wellposed_runtime import caller, clock
from wellposed_runtime.errors import NotFound
from wellposed_runtime.sql import insert
from wellposed_tutor.parents import sharing
from wellposed_tutor.parents.sharing import Part, Record, Shared
from wellposed_tutor.parents.tables import choices
from wellposed_tutor.path import progress
from wellposed_tutor.people import names
from wellposed_tutor.people import store as people
from wellposed_tutor.people.tables import learners, parent_links
from wellposed_tutor.quizzes import attempt_store
from wellposed_tutor.quizzes.tables import attempts
from wellposed_tutor.records import store as records

LINKS = select(
    parent_links.c.id.label("link_id"),
    parent_links.c.learner_id,
    parent_links.c.record.label("link"),
    learners.c.record.label("child"),
).join_from(parent_links, learners)


@dataclass(frozen=True)
class Link:
    id: int
    learner_id: int
    message: ParentLink
    child: Learner


def link_of(row: Row[*tuple[Any, ...]]) -> Link:
    message = ParentLink.FromString(row.link)
    return Link(row.link_id, row.learner_id, message, Learner.FromString(row.child))


def links(connection: Connection, *where: ColumnElement[bool]) -> list[Link]:
    """Oldest first. A transaction that writes holds each against unlinking and other writers."""
    query = LINKS.where(parent_links.c.tenant == caller.tenant(), *where)
    if connection.get_execution_options().get("writes"):
        query = query.with_for_update(key_share=True, of=parent_links)
    return list(map(link_of, connection.execute(query.order_by(parent_links.c.id))))


def link_to(connection: Connection, learner_id: int, parent: str) -> Link:
    parent = names.checked("parents", parent)
    pair = parent_links.c.learner_id == learner_id, parent_links.c.parent == parent
    for link in links(connection, *pair):
        return link
    raise NotFound("PARENT_LINK_NOT_FOUND", f"{parent} is not linked to this learner")


def callers_link(connection: Connection, learner: str) -> Link:
    child = people.child_of_caller(connection, learner)
    try:
        return link_to(connection, child.id, calling_parent())
    except NotFound:
        raise people.no_learner(child.message.name) from None


def calling_parent() -> str:
    return names.of_subject("parents", caller.current.get().subject)


def choice(connection: Connection, learner_id: int) -> frozenset[Part]:
    stored = connection.scalar(select(choices.c.shared).filter_by(learner_id=learner_id))
    if stored is None:
        return sharing.AT_FIRST
    return frozenset(part for part in Part if part in stored.split())


def choose(connection: Connection, learner_id: int, parts: frozenset[Part]) -> None:
    chosen = {"shared": " ".join(sorted(parts))}
    row = insert(connection, choices).values(learner_id=learner_id, **chosen)
    connection.execute(row.on_conflict_do_update(index_elements=["learner_id"], set_=chosen))


def shared(connection: Connection, learner_id: int, zone: str, day: date, *, over: bool) -> Shared:
    parts = choice(connection, learner_id)
    return sharing.shared(_record(connection, learner_id), parts, zone, day, over=over)


def released(connection: Connection, learner_id: int) -> set[str]:
    """The quizzes and assignments whose verdicts the learner may know."""
    rows = connection.execute(attempt_store.HEADS.where(attempts.c.learner_id == learner_id))
    heads = map(attempt_store.head_of, rows)
    return {head.source for head in heads if head.review_released_at(clock.now())}


def may_be_told(source: str, released: set[str]) -> bool:
    """Whether a learner may know how each question from this source was marked."""
    return source in released or not source.startswith(("quizzes/", "assignments/"))


def _record(connection: Connection, learner_id: int) -> Record:
    states = progress.states(connection, learner_id)
    lines, reviewed = records.of_learner(connection, learner_id), released(connection, learner_id)
    return Record(
        frozenset(atom for atom, s in states.items() if s.status is progress.Status.IN_PROGRESS),
        {atom: s.master_time for atom, s in states.items() if s.master_time is not None},
        frozenset(atom for atom, s in states.items() if s.way is progress.Way.DIAGNOSIS),
        progress.minutes(connection, learner_id, 0, clock.now() + 1),
        [(line.time, line.correct) for line in lines],
        frozenset(atom for atom, s in states.items() if s.weak),
        # The child sees this view too, and a mistake's name is part of a review.
        [(ln.time, ln.mistake) for ln in lines if ln.mistake and may_be_told(ln.source, reviewed)],
    )
