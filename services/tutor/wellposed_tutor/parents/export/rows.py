"""Finds a learner's rows by following foreign keys, as erasure does, so no table can be missed."""

import base64
import json
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any, Final

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from sqlalchemy import Column, ColumnElement, Connection, Table, false, or_, select

from wellposed.v1.attempt_pb2 import LearnerResponse
from wellposed.v1.coaching_pb2 import OpenProblemResponse, Position
from wellposed.v1.people_pb2 import Learner, ParentLink
from wellposed.v1.quiz_pb2 import Quiz, QuizQuestion
from wellposed_tutor.hints.dialogue import Exchange
from wellposed_tutor.path.explaining.store import Turn
from wellposed_tutor.people.tables import learners
from wellposed_tutor.tables import layout


def as_dict(message: Message) -> dict[str, Any]:
    return MessageToDict(message, preserving_proto_field_name=True)


def _message(kind: type[Message]) -> Callable[[bytes], object]:
    return lambda content: as_dict(kind.FromString(content))


def _tuples(fields: Sequence[str]) -> Callable[[str], object]:
    return lambda text: [dict(zip(fields, each, strict=False)) for each in json.loads(text)]


# How to read what is not stored as a plain value. Bytes that are not listed go out in base64.
READERS: Final[Mapping[str, Callable[[Any], object]]] = {
    "tutor_learners.record": _message(Learner),
    "tutor_parent_links.record": _message(ParentLink),
    "tutor_attempts.sheet": _message(Quiz),
    "tutor_slots.response": _message(LearnerResponse),
    "tutor_dialogues.problem": _message(OpenProblemResponse),
    "tutor_dialogues.position": _message(Position),
    "tutor_dialogues.standing": json.loads,
    "tutor_dialogues.history": _tuples(Exchange._fields),
    "tutor_practice_problems.question": _message(QuizQuestion),
    "tutor_practice_problems.problem": _message(OpenProblemResponse),
    "tutor_teach_backs.standing": json.loads,
    "tutor_teach_backs.turns": _tuples(Turn._fields),
    "tutor_diagnoses.question": _message(QuizQuestion),
    "tutor_diagnoses.answers": json.loads,
    "tutor_diagnoses.finding": json.loads,
    "tutor_reports.figures": json.loads,
    "tutor_reports.polish": json.loads,
}


@cache
def tables() -> Mapping[str, Table]:
    """The learners' table and all that hang on it, each after those that it hangs on."""
    found = {learners.name: learners}
    for table in layout.metadata.sorted_tables:
        if any(key.column.table.name in found for key in table.foreign_keys):
            found[table.name] = table
    return found


def read(
    connection: Connection, name: str, learner_id: int, skip: int, most: int
) -> list[dict[str, Any]]:
    table = tables()[name]
    columns = [column for column in table.c if column.name not in ("tenant", "learner_id")]
    query = select(*map(_named, columns)).where(_owned(table, learner_id))
    query = query.select_from(table).order_by(*table.primary_key).offset(skip).limit(most)
    return [
        {column: _plain(name, column, value) for column, value in row.items()}
        for row in connection.execute(query).mappings()
    ]


def _owned(table: Table, learner_id: int) -> ColumnElement[bool]:
    if table is learners:
        return learners.c.id == learner_id
    ways = (
        key.parent.in_(select(key.column).where(_owned(key.column.table, learner_id)))
        for key in table.foreign_keys
        if key.column.table.name in tables() and key.column.table is not table
    )
    return or_(false(), *ways)


def _named(column: Column[Any]) -> ColumnElement[Any]:
    """The number of a row that is not exported, such as a class, says nothing. Its name does."""
    for key in column.foreign_keys:
        other = key.column.table
        if other.name not in tables() and "name" in other.c:
            name = select(other.c.name).where(key.column == column).scalar_subquery()
            return name.label(column.name.removesuffix("_id"))
    return column


def _plain(table: str, column: str, value: Any) -> object:
    if value is None:
        return None
    if reader := READERS.get(f"{table}.{column}"):
        return reader(value)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if column.rpartition("_")[2] == "time" and isinstance(value, int):
        return (datetime.fromtimestamp(0, UTC) + timedelta(microseconds=value)).isoformat()
    return value
