"""The calling learner's practice in SQL."""

from dataclasses import dataclass, replace
from typing import Final

from sqlalchemy import Connection, select

from wellposed.v1.coaching_pb2 import OpenProblemResponse
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime import sql
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name, new_name
from wellposed_tutor.hints import store as dialogues
from wellposed_tutor.path import atoms, progress
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.practice import choosing, results
from wellposed_tutor.path.practice.past import Past, Remedy, Result
from wellposed_tutor.path.practice.tables import practice_problems as problems
from wellposed_tutor.path.practice.way_out import Course
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import hint_support
from wellposed_tutor.records.tables import observations

_NAMES: Final = "practiceProblems"


@dataclass(frozen=True)
class Posed:
    """An open problem."""

    name: str
    atom: Atom
    remedy: Remedy | None
    question: QuizQuestion
    dialogue: str


@dataclass(frozen=True)
class Practice:
    learner: people.StoredLearner
    atom: Atom
    states: dict[str, progress.AtomState]
    history: list[Past]
    posed: Posed | None


@dataclass(frozen=True)
class Elsewhere:
    """Fingerprints that the learner's ledger may not know of."""

    in_use: frozenset[str]
    """They are being asked somewhere, and can never be drawn."""
    met: dict[str, int]
    """They were in a quiz that is submitted, each with the latest time."""


def enter(connection: Connection, atom: Atom) -> Practice:
    learner = people.calling_learner(connection)
    progress.note_activity(connection, learner.id)
    progress.require_unlocked(connection, learner.id, atom)
    history, posed = [], None
    query = select(problems).filter_by(learner_id=learner.id, practised=atom.id)
    for row in connection.execute(query.order_by(problems.c.number)).all():
        remedy = Remedy(row.remedy) if row.remedy else None
        if row.result:
            result = Result(row.result)
            history.append(Past(row.atom, row.level, row.shape, remedy, result, row.mistake))
        elif not _withdrawn(connection, row):
            question = QuizQuestion.FromString(row.question)
            dialogues.revive(connection, row.dialogue, OpenProblemResponse.FromString(row.problem))
            posed = Posed(row.name, atoms.load()[row.atom], remedy, question, row.dialogue)
    states = progress.states(connection, learner.id)
    return Practice(learner, atom, states, history, posed)


def elsewhere(connection: Connection, learner_id: int) -> Elsewhere:
    record = observations.c
    query = select(record.fingerprint, record.time).filter_by(learner_id=learner_id)
    query = query.where(~record.source.startswith(f"{_NAMES}/")).order_by(record.time)
    met = {row.fingerprint: row.time for row in connection.execute(query)}
    open_ones = select(problems.c.fingerprint).filter_by(learner_id=learner_id, result=None)
    in_use = hint_support.unsubmitted(connection, learner_id).union(connection.scalars(open_ones))
    return Elsewhere(in_use, met)


def pose(
    connection: Connection,
    before: Practice,
    course: Course,
    question: QuizQuestion,
    problem: OpenProblemResponse,
) -> Practice | None:
    """None if a twin request came first, or the item has been set elsewhere meanwhile."""
    learner, name = people.calling_learner(connection), new_name(_NAMES)
    if problem.fingerprint in hint_support.unsubmitted(connection, learner.id):
        return None
    new = sql.insert(connection, problems).values(
        learner_id=learner.id,
        practised=before.atom.id,
        number=len(before.history) + 1,
        name=name,
        atom=course.atom.id,
        level=question.item.level,
        shape=choosing.shape(question.item.statement),
        remedy=course.remedy and course.remedy.value,
        fingerprint=problem.fingerprint,
        question=question.SerializeToString(),
        problem=problem.SerializeToString(),
    )
    if connection.scalar(new.on_conflict_do_nothing().returning(problems.c.name)) is None:
        return None
    dialogues.forget(connection, learner.id, problem.fingerprint)
    dialogue = dialogues.begin(connection, problem, learner.message.language).name
    own = problems.update().filter_by(learner_id=learner.id, name=name)
    connection.execute(own.values(dialogue=dialogue))
    progress.begin(connection, learner.id, before.atom)
    posed = Posed(name, course.atom, course.remedy, question, dialogue)
    return replace(before, states=progress.states(connection, learner.id), posed=posed)


def skip(connection: Connection, name: str) -> Atom:
    """Returns the atom that was being practised."""
    learner, name = people.calling_learner(connection), checked_name(_NAMES, name)
    row = connection.execute(select(problems).filter_by(learner_id=learner.id, name=name)).first()
    if row is None:
        raise NotFound("PRACTICE_PROBLEM_NOT_FOUND", f"there is no practice problem {name}")
    if row.result is None and not _withdrawn(connection, row):
        standings = dialogues.standings(connection, learner.id, row.fingerprint, row.dialogue)
        results.close(connection, row, standings, solved=False)
    return atoms.load()[row.practised]


def _withdrawn(connection: Connection, row: results.ProblemRow) -> bool:
    """Take back, without a mark, an open problem that has since been set as a test or homework."""
    if row.fingerprint not in hint_support.unsubmitted(connection, row.learner_id):
        return False
    still_open = {"learner_id": row.learner_id, "name": row.name, "result": None}
    connection.execute(problems.delete().filter_by(**still_open))
    return True
