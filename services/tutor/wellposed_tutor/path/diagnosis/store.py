"""Diagnoses in SQL. A step is stored only over the one that it was worked out from."""

import json
from dataclasses import asdict, dataclass, field, replace

from sqlalchemy import Connection, select

from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime import sql
from wellposed_tutor.path import progress
from wellposed_tutor.path.diagnosis.rules import Answer, Doubt, Finding
from wellposed_tutor.path.diagnosis.tables import diagnoses
from wellposed_tutor.people import store as people


@dataclass(frozen=True)
class Asked:
    atom: str
    question: QuizQuestion
    time: int


@dataclass(frozen=True)
class Diagnosis:
    name: str
    answers: tuple[Answer, ...]
    now: Asked | Finding


@dataclass(frozen=True)
class Sitting:
    """A learner, their diagnosis if they have one, and their map if it is finished."""

    learner: people.StoredLearner
    diagnosis: Diagnosis | None
    states: dict[str, progress.AtomState] = field(default_factory=dict)


def own(connection: Connection) -> Sitting:
    learner = people.calling_learner(connection)
    sitting = Sitting(learner, find(connection, learner.id))
    if sitting.diagnosis and isinstance(sitting.diagnosis.now, Finding):
        return replace(sitting, states=progress.states(connection, learner.id))
    return sitting


def find(connection: Connection, learner_id: int) -> Diagnosis | None:
    row = connection.execute(select(diagnoses).filter_by(learner_id=learner_id)).one_or_none()
    if row is None:
        return None
    answers = tuple(Answer(**each) for each in json.loads(row.answers))
    if row.finding is None:
        asked = Asked(row.atom, QuizQuestion.FromString(row.question), row.ask_time)
        return Diagnosis(row.name, answers, asked)
    found = json.loads(row.finding)
    doubt = found["doubt"] and Doubt(found["doubt"])
    return Diagnosis(row.name, answers, Finding((*found["mastered"],), (*found["weak"],), doubt))


def advance(connection: Connection, before: Diagnosis | None, after: Diagnosis) -> Sitting:
    """Store the calling learner's next step, unless a twin request came first."""
    learner = people.calling_learner(connection)
    progress.note_activity(connection, learner.id)
    if before is None:
        new = sql.insert(connection, diagnoses).values(learner_id=learner.id, **_row(after))
        connection.execute(new.on_conflict_do_nothing())
        return own(connection)
    # An answer always comes with a new question or the end, so the open problem marks the step.
    seen = {column: _row(before)[column] for column in ("name", "ask_time", "fingerprint")}
    change = diagnoses.update().filter_by(learner_id=learner.id, **seen).values(_row(after))
    if connection.execute(change).rowcount and isinstance(after.now, Finding):
        progress.note_diagnosed(connection, learner.id, after.now.mastered, after.now.weak)
    return own(connection)


def _row(diagnosis: Diagnosis) -> dict[str, object]:
    now, answers = diagnosis.now, json.dumps([asdict(each) for each in diagnosis.answers])
    row: dict[str, object] = {"name": diagnosis.name, "answers": answers}
    if isinstance(now, Finding):
        closed = dict.fromkeys(("atom", "question", "fingerprint", "ask_time"))
        return {**row, **closed, "finding": json.dumps(asdict(now))}
    return row | {
        "atom": now.atom,
        "question": now.question.SerializeToString(),
        "fingerprint": now.question.item.fingerprint,
        "ask_time": now.time,
        "finding": None,
    }
