"""Conversations in SQL. A turn is stored only over the version that it was worked out from."""

import json
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, select, true

from wellposed.v1 import attempt_pb2
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime import clock
from wellposed_runtime.errors import NotFound
from wellposed_runtime.sql import insert
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.diagnosis.tables import diagnoses
from wellposed_tutor.path.explaining import classmate
from wellposed_tutor.path.explaining.classmate import Standing, State
from wellposed_tutor.path.explaining.open_work import OpenWork
from wellposed_tutor.path.explaining.tables import teach_backs
from wellposed_tutor.path.practice.tables import practice_problems
from wellposed_tutor.path.progress import activity
from wellposed_tutor.path.progress import store as progress
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import attempt_store
from wellposed_tutor.quizzes.tables import attempts

KEPT_TURNS: Final = 40
_STANDING: Final = frozenset(field.name for field in fields(Standing))


class Turn(NamedTuple):
    request_id: str
    said: str
    reply: str
    set_aside: bool = False


@dataclass(frozen=True)
class Conversation:
    learner: people.StoredLearner
    atom: Atom
    language: str
    standing: Standing
    turns: tuple[Turn, ...] = ()
    version: int = 0

    def after(self, standing: Standing, turn: Turn) -> "Conversation":
        turns = (*self.turns, turn)[-KEPT_TURNS:]
        return replace(self, standing=standing, turns=turns, version=self.version + 1)


def begin(connection: Connection, atom: Atom, language: str) -> Conversation:
    """The calling learner's conversation, with the classmate's opening if a round starts."""
    learner = people.calling_learner(connection)
    activity.note_activity(connection, learner.id)
    progress.require_unlocked(connection, learner.id, atom)
    new = Conversation(learner, atom, language or learner.message.language, Standing())
    key = {"learner_id": learner.id, "atom": atom.id}
    first = insert(connection, teach_backs).values(**key, **_changing(new))
    connection.execute(first.on_conflict_do_nothing())
    row = connection.execute(select(teach_backs).filter_by(**key).with_for_update()).one()
    found = _conversation(row, learner, atom)
    same = language in ("", found.language)
    if found.turns and same and found.standing.state != State.BACK_TO_LESSON:
        return found
    found = replace(found, language=language or found.language)
    if found.standing.state == State.PASSED:
        standing, reply = found.standing, classmate.closing(found.standing, found.language)
    else:
        standing, reply = classmate.opening(atom.id, found.standing, found.language)
    found = found.after(standing, Turn("", "", reply.text))
    connection.execute(teach_backs.update().filter_by(**key).values(_changing(found)))
    return found


def resume(connection: Connection, atom: Atom) -> Conversation:
    learner = people.calling_learner(connection)
    progress.require_unlocked(connection, learner.id, atom)
    query = select(teach_backs).filter_by(learner_id=learner.id, atom=atom.id)
    row = connection.execute(query).one_or_none()
    if row is None:
        raise NotFound("TEACH_BACK_NOT_FOUND", f"first call OpenTeachBack for {atom.name}")
    return _conversation(row, learner, atom)


def save(connection: Connection, after: Conversation) -> bool:
    """False if another turn came first, or the learner is gone. Then the turn is not stored."""
    learner_id = after.learner.id
    activity.note_activity(connection, learner_id)
    key = {"learner_id": learner_id, "atom": after.atom.id, "version": after.version - 1}
    if not connection.execute(
        teach_backs.update().filter_by(**key).values(_changing(after))
    ).rowcount:
        return False
    if after.standing.state == State.PASSED:
        # This applies the mastery rule too.
        progress.note_explained(connection, learner_id, after.atom)
    return True


def open_work(connection: Connection, learner_id: int) -> OpenWork:
    """What is assigned counts before it is started, as a friend may have shown it."""
    unsubmitted = attempt_store.HEADS.where(
        attempts.c.learner_id == learner_id, attempts.c.state != attempt_pb2.ATTEMPT_STATE_SUBMITTED
    )
    heads = [attempt_store.head_of(row) for row in connection.execute(unsubmitted).all()]
    # A missed test may stay so for years, so it counts by its problems alone, as homework does.
    if any(h.mode == attempt_pb2.WORK_MODE_TEST and not h.closed_at(clock.now()) for h in heads):
        return OpenWork(in_test=True)
    questions = [each for head in heads for each in attempt_store.questions_of(connection, head)]
    at_stake = practice_problems.c.atom.in_(_still_to_earn(connection, learner_id))
    for table, counts in ((diagnoses, true()), (practice_problems, at_stake)):
        asked = select(table.c.question).where(table.c.learner_id == learner_id, counts)
        questions += map(
            QuizQuestion.FromString, connection.scalars(asked.where(table.c.question.is_not(None)))
        )
    return OpenWork(statements=tuple(question.item.statement for question in questions))


def expire(connection: Connection, before: int) -> None:
    old = teach_backs.update().where(teach_backs.c.turn_time < before)
    connection.execute(old.values(turns=None, turn_time=None, version=teach_backs.c.version + 1))


def _still_to_earn(connection: Connection, learner_id: int) -> list[str]:
    """The atoms whose mastery waits for answers.

    Practice leaves a problem open on every atom that it has visited. If those of the other atoms
    counted too, nearly any equation would resemble one, and go unchecked.
    """
    return [
        atom
        for atom, state in progress.states(connection, learner_id).items()
        if state.needs.right_answers or state.needs.higher_estimate
    ]


def _changing(conversation: Conversation) -> dict[str, object]:
    return {
        "language": conversation.language,
        "version": conversation.version,
        "standing": json.dumps(asdict(conversation.standing)),
        "turns": json.dumps(conversation.turns),
        "turn_time": clock.now(),
    }


def _conversation(
    row: Row[*tuple[Any, ...]], learner: people.StoredLearner, atom: Atom
) -> Conversation:
    """A newer program beside this one may have stored fields that it does not know."""
    stored = {name: value for name, value in json.loads(row.standing).items() if name in _STANDING}
    stored |= {name: tuple(value) for name, value in stored.items() if isinstance(value, list)}
    standing = Standing(**stored)
    turns = tuple(Turn(*each[: len(Turn._fields)]) for each in json.loads(row.turns or "[]"))
    return Conversation(learner, atom, row.language, standing, turns, row.version)
