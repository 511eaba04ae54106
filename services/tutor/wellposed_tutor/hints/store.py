"""Dialogues in SQL. A turn is stored only over the version that it was worked out from."""

import hashlib
import json
from dataclasses import fields, replace
from typing import Any, Final

from sqlalchemy import Connection, Row, bindparam, func, select

from wellposed.names import STAGE_NAMES
from wellposed.v1.coaching_pb2 import OpenProblemResponse, Position
from wellposed_runtime import clock
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name, new_name
from wellposed_runtime.sql import insert
from wellposed_tutor.hints import rules
from wellposed_tutor.hints.dialogue import Dialogue, Exchange
from wellposed_tutor.hints.ladder import Rung
from wellposed_tutor.hints.rules import Standing
from wellposed_tutor.hints.tables import dialogues
from wellposed_tutor.path.practice import results as practice
from wellposed_tutor.path.progress.activity import minute_of, note_activity
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import hint_support

_SAVE: Final = dialogues.update().where(
    dialogues.c.name == bindparam("dialogue"), dialogues.c.version == bindparam("before")
)
_STANDINGS: Final = (
    select(dialogues.c.standing)
    .filter_by(learner_id=bindparam("learner"), fingerprint=bindparam("fingerprint"))
    .order_by(dialogues.c.name != bindparam("first"), dialogues.c.name)
)
_EMPTIED: Final = {
    **dict.fromkeys(("problem", "position", "history", "turn_time")),
    "version": dialogues.c.version + 1,
}
_STANDING: Final = frozenset(field.name for field in fields(Standing))


def begin(connection: Connection, problem: OpenProblemResponse, language: str) -> Dialogue:
    """The calling learner's dialogue on this problem, which is made or started again if need be."""
    learner = people.calling_learner(connection)
    hint_support.open_homework(connection, learner.id, problem.fingerprint)
    note_activity(connection, learner.id)
    new = Dialogue(
        new_name("dialogues"),
        learner.id,
        learner.message.locale,
        language or learner.message.language,
        problem,
        problem.position,
        Standing(),
    )
    key = {
        "learner_id": learner.id,
        "digest": hashlib.sha256(problem.statement.encode()).hexdigest(),
    }
    row = {"name": new.name, "fingerprint": problem.fingerprint, **key, **_whole(new)}
    connection.execute(insert(connection, dialogues).values(row).on_conflict_do_nothing())
    stored = connection.execute(select(dialogues).filter_by(**key).with_for_update()).one()
    standing = _standing(stored.standing)
    if stored.problem is not None and standing.rung is not Rung.SOLVED:
        return _in_language(connection, _dialogue(stored, learner), language)
    new = replace(new, name=stored.name, standing=rules.again(standing), version=stored.version + 1)
    connection.execute(dialogues.update().filter_by(name=new.name).values(_whole(new)))
    return new


def resume(connection: Connection, name: str, language: str = "") -> Dialogue:
    """One of the calling learner's dialogues. Changing its language needs a writing connection."""
    learner = people.calling_learner(connection)
    query = select(dialogues).filter_by(name=checked_name("dialogues", name), learner_id=learner.id)
    row = connection.execute(query).one_or_none()
    if row is None or row.problem is None:
        raise NotFound("DIALOGUE_NOT_FOUND", "there is no such dialogue, or it has expired")
    hint_support.open_homework(connection, learner.id, row.fingerprint)
    return _in_language(connection, _dialogue(row, learner), language)


def save(connection: Connection, before: Standing, after: Dialogue) -> bool:
    """False if another turn came first, or the dialogue is gone. Then nothing is stored."""
    solving = after.standing.rung is Rung.SOLVED and before.rung is not Rung.SOLVED
    # Noting activity holds the learner's row, which a line of the learning record will need.
    if solving or minute_of(after.turn_time) != minute_of(clock.now()):
        note_activity(connection, after.learner_id)
    homework = hint_support.open_homework(connection, after.learner_id, after.problem.fingerprint)
    values = {"dialogue": after.name, "before": after.version - 1, **_changing(after)}
    if connection.execute(_SAVE, values).rowcount != 1:
        return False
    now = after.standing
    stage = STAGE_NAMES.get(now.furthest, "")
    hint_support.add_help(connection, homework, now.hints - before.hints, stage, now.guessed)
    if solving and (problem := practice.worked_in(connection, after.learner_id, after.name)):
        found = standings(connection, after.learner_id, after.problem.fingerprint, after.name)
        practice.close(connection, problem, found, solved=True)
    return True


def standings(
    connection: Connection, learner_id: int, fingerprint: str, first: str
) -> list[Standing]:
    """Of the learner's dialogues on a problem in any spelling, from the one that is named."""
    values = {"learner": learner_id, "fingerprint": fingerprint, "first": first}
    return [_standing(text) for text in connection.scalars(_STANDINGS, values)]


def count_others(connection: Connection, dialogue: Dialogue) -> int:
    """How many other dialogues the learner has, expired or not."""
    others = dialogues.c.learner_id == dialogue.learner_id, dialogues.c.name != dialogue.name
    return connection.execute(select(func.count()).where(*others)).scalar_one()


def forget(connection: Connection, learner_id: int, fingerprint: str) -> None:
    """Empty the learner's dialogues on a problem, old answers and counts of help alike."""
    theirs = dialogues.update().filter_by(learner_id=learner_id, fingerprint=fingerprint)
    connection.execute(theirs.values(**_EMPTIED, standing=json.dumps(vars(Standing()))))


def revive(connection: Connection, name: str, problem: OpenProblemResponse) -> None:
    """Start the calling learner's dialogue again, if it has expired."""
    if connection.scalar(select(dialogues.c.name).filter_by(name=name, problem=None)):
        begin(connection, problem, "")


def expire(connection: Connection, before: int) -> None:
    connection.execute(dialogues.update().where(dialogues.c.turn_time < before).values(_EMPTIED))


def _in_language(connection: Connection, dialogue: Dialogue, language: str) -> Dialogue:
    if language in ("", dialogue.language):
        return dialogue
    connection.execute(dialogues.update().filter_by(name=dialogue.name).values(language=language))
    return replace(dialogue, language=language)


def _changing(dialogue: Dialogue) -> dict[str, object]:
    return {
        "version": dialogue.version,
        "standing": json.dumps(vars(dialogue.standing)),
        "position": dialogue.position.SerializeToString(),
        "history": json.dumps(dialogue.history, ensure_ascii=False),
        "turn_time": clock.now(),
    }


def _whole(dialogue: Dialogue) -> dict[str, object]:
    problem = dialogue.problem.SerializeToString()
    return {**_changing(dialogue), "language": dialogue.language, "problem": problem}


def _standing(text: str) -> Standing:
    """A newer program beside this one may have stored fields that it does not know."""
    known = {name: value for name, value in json.loads(text).items() if name in _STANDING}
    known["rung"] = Rung(known["rung"])
    return Standing(**known)


def _dialogue(row: Row[*tuple[Any, ...]], learner: people.StoredLearner) -> Dialogue:
    return Dialogue(
        row.name,
        learner.id,
        learner.message.locale,
        row.language,
        OpenProblemResponse.FromString(row.problem),
        Position.FromString(row.position),
        _standing(row.standing),
        tuple(Exchange(*each[: len(Exchange._fields)]) for each in json.loads(row.history)),
        row.version,
        row.turn_time,
    )
