"""Find people, for any subject of the tutor. Only the caller's tenant is ever searched.

Nothing is cached, so a deletion or an unlinking holds at once on every replica. In a transaction
that writes, whoever is found cannot be deleted until it ends, so rows may safely be hung on them.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, select

from wellposed.v1 import people_pb2 as pb
from wellposed_runtime import caller
from wellposed_runtime.caller import Role
from wellposed_runtime.errors import Denied, NotFound
from wellposed_tutor.people import names
from wellposed_tutor.people.tables import classes, learners, members, parent_links

Query = Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class StoredLearner:
    id: int
    message: pb.Learner


@dataclass(frozen=True)
class StoredClass:
    id: int
    message: pb.Class


def learner(connection: Connection, name: str) -> StoredLearner:
    name = names.checked("learners", name)
    return _one_learner(connection, rows_of(learners).where(learners.c.name == name), name)


def learner_by_id(connection: Connection, learner_id: int) -> StoredLearner:
    return _one_learner(connection, rows_of(learners).where(learners.c.id == learner_id), "")


def calling_learner(connection: Connection) -> StoredLearner:
    name = _calling(Role.LEARNER, "learners")
    return _one_learner(connection, rows_of(learners).where(learners.c.name == name), name)


def child_of_caller(connection: Connection, name: str) -> StoredLearner:
    """A parent cannot tell someone else's child from one who does not exist."""
    parent, name = _calling(Role.PARENT, "parents"), names.checked("learners", name)
    query = rows_of(learners).join(parent_links)
    query = query.where(learners.c.name == name, parent_links.c.parent == parent)
    return _one_learner(connection, query, name)


def school_class(connection: Connection, name: str) -> StoredClass:
    name = names.checked("classes", name)
    query = rows_of(classes).where(classes.c.name == name)
    row = connection.execute(held(connection, query, classes)).one_or_none()
    if row is None:
        raise no_class(name)
    message = pb.Class.FromString(row.record)
    roster = select(learners.c.name).join(members).where(members.c.class_id == row.id)
    message.learners.extend(sorted(connection.scalars(roster)))
    return StoredClass(row.id, message)


def members_of(connection: Connection, class_id: int) -> list[StoredLearner]:
    """In the order of their names, as in the class's message."""
    query = rows_of(learners).join(members).where(members.c.class_id == class_id)
    found = map(_learner, connection.execute(held(connection, query, learners)))
    return sorted(found, key=lambda member: member.message.name)


def rows_of(table: Table) -> Query:
    return select(table).where(table.c.tenant == caller.tenant())


def held(connection: Connection, query: Query, table: Table) -> Query:
    """FOR KEY SHARE, which stands in the way of deletion alone. SQLite has one writer anyway."""
    if not connection.get_execution_options().get("writes"):
        return query
    return query.with_for_update(read=True, key_share=True, of=table)


def no_learner(name: str) -> NotFound:
    return NotFound("LEARNER_NOT_FOUND", f"there is no learner {name or 'of that id'}")


def no_class(name: str) -> NotFound:
    return NotFound("CLASS_NOT_FOUND", f"there is no class {name}")


def _calling(role: Role, collection: str) -> str:
    who = caller.current.get()
    if who.role is not role:
        raise Denied("PERMISSION_DENIED", f"only a {role}, or an admin acting for one, may do this")
    return names.of_subject(collection, who.subject)


def _one_learner(connection: Connection, query: Query, name: str) -> StoredLearner:
    row = connection.execute(held(connection, query, learners)).one_or_none()
    if row is None:
        raise no_learner(name)
    return _learner(row)


def _learner(row: Row[*tuple[Any, ...]]) -> StoredLearner:
    return StoredLearner(row.id, pb.Learner.FromString(row.record))
