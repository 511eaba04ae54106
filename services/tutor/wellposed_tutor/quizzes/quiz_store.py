"""Quizzes in SQL. Whoever edits, publishes, assigns or deletes a quiz holds its row."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, delete, select, update

from wellposed.v1 import quiz_pb2 as pb
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.caller import Role
from wellposed_runtime.errors import GaveUp, NotFound, Refused
from wellposed_runtime.resources import checked_name, new_name
from wellposed_tutor.quizzes.tables import assignments, quizzes
from wellposed_tutor.storage import request_ids


@dataclass(frozen=True)
class StoredQuiz:
    id: int
    message: pb.Quiz

    @property
    def published(self) -> bool:
        return self.message.HasField("publish_time")

    def require_draft(self) -> None:
        if self.published:
            raise Refused("QUIZ_PUBLISHED", f"{self.message.name} is published, and so is fixed")


def find(
    connection: Connection, name: str, lock: Literal["shared", "alone"] | None = None
) -> StoredQuiz:
    query = select(quizzes).filter_by(tenant=caller.tenant(), name=checked_name("quizzes", name))
    if lock:
        query = query.with_for_update(read=lock == "shared")
    row = connection.execute(query).one_or_none()
    if row is None:
        raise not_found(name)
    return StoredQuiz(row.id, pb.Quiz.FromString(row.head + row.body))


def create(connection: Connection, request: pb.CreateQuizRequest, quiz: pb.Quiz) -> pb.Quiz:
    name, now = new_name("quizzes"), clock.now()
    if first := request_ids.claim(connection, request, name):
        return find(connection, first).message
    quiz.name = name
    quiz.create_time.CopyFrom(clock.timestamp(now))
    row = {"tenant": caller.tenant(), "name": name, "create_time": now, **_parts(quiz)}
    connection.execute(quizzes.insert(), row)
    return quiz


def edit(
    connection: Connection, request: pb.UpdateQuizRequest, before: pb.Quiz, after: pb.Quiz
) -> pb.Quiz:
    if request_ids.claim(connection, request, before.name):
        return find(connection, before.name).message
    stored = find(connection, before.name, lock="alone")
    stored.require_draft()
    if stored.message != before:
        raise GaveUp("QUIZ_CHANGED", f"{before.name} was edited meanwhile: read it again")
    connection.execute(update(quizzes).filter_by(id=stored.id).values(_parts(after)))
    return after


def publish(connection: Connection, name: str) -> pb.Quiz:
    stored = find(connection, name, lock="alone")
    if not stored.published:
        stored.message.publish_time.CopyFrom(clock.timestamp(clock.now()))
        connection.execute(update(quizzes).filter_by(id=stored.id).values(_parts(stored.message)))
    return stored.message


def remove(connection: Connection, name: str) -> None:
    stored = find(connection, name, lock="alone")
    if caller.current.get().role is not Role.ADMIN:
        stored.require_draft()
    if user := connection.scalar(select(assignments.c.name).filter_by(quiz_id=stored.id).limit(1)):
        raise Refused("QUIZ_IN_USE", f"{user} gives this quiz: delete that first")
    connection.execute(delete(quizzes).filter_by(id=stored.id))


def list_quizzes(connection: Connection, request: pb.ListQuizzesRequest) -> pb.ListQuizzesResponse:
    order = [quizzes.c.create_time, quizzes.c.name]
    query = select(quizzes.c.head, *order).filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, order, request)
    heads = [pb.Quiz.FromString(row.head) for row in rows]
    return pb.ListQuizzesResponse(quizzes=heads, next_page_token=token)


def not_found(name: str) -> NotFound:
    return NotFound("QUIZ_NOT_FOUND", f"there is no quiz {name}")


def _parts(quiz: pb.Quiz) -> dict[str, bytes]:
    head = pb.Quiz()
    head.CopyFrom(quiz)
    head.ClearField("questions")
    body = pb.Quiz(questions=quiz.questions)
    return {"head": head.SerializeToString(), "body": body.SerializeToString()}
