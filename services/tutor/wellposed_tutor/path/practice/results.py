"""Ends a practice problem, once. The dialogues' store calls this, so nothing here calls that."""

from collections.abc import Sequence
from typing import Any, Final

from sqlalchemy import Connection, Row, bindparam, select

from wellposed.names import STAGE_NAMES
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime import clock
from wellposed_tutor.hints.rules import Standing
from wellposed_tutor.path import progress
from wellposed_tutor.path.practice.past import Result
from wellposed_tutor.path.practice.tables import practice_problems as problems
from wellposed_tutor.path.progress.rules import TYPED
from wellposed_tutor.records import store as records
from wellposed_tutor.records.observation import Observation

ProblemRow = Row[*tuple[Any, ...]]

_WORKED_IN: Final = select(problems).where(
    problems.c.learner_id == bindparam("learner"),
    problems.c.fingerprint.is_not(None),
    problems.c.dialogue == bindparam("dialogue"),
)
_ONLY_WHILE_OPEN: Final = ("fingerprint", "question", "problem", "dialogue")


def worked_in(connection: Connection, learner_id: int, dialogue: str) -> ProblemRow | None:
    """The open problem that this is the dialogue of, if any."""
    return connection.execute(_WORKED_IN, {"learner": learner_id, "dialogue": dialogue}).first()


def close(
    connection: Connection, row: ProblemRow, standings: Sequence[Standing], *, solved: bool
) -> None:
    """`standings` are those of all the learner's dialogues on the problem, its own first.

    Of a solving turn and a skip that race, the later finds a result, and changes nothing.
    """
    hints = sum(each.hints for each in standings)
    mistake = next((each.mistake for each in standings if each.mistake), "")
    if not solved:
        result = Result.SKIPPED
    elif any(each.guessed for each in standings):
        result = Result.GUESSED
    else:
        result = Result.HELPED if hints else Result.UNAIDED
    still_open = problems.update().filter_by(learner_id=row.learner_id, name=row.name, result=None)
    ended = {"result": result.value, "mistake": mistake, **dict.fromkeys(_ONLY_WHILE_OPEN)}
    if not connection.execute(still_open.values(ended)).rowcount:
        return
    schema_name = QuizQuestion.FromString(row.question).schema_name
    line = Observation(
        schema_name=schema_name,
        fingerprint=row.fingerprint,
        level=row.level,
        kind=TYPED,
        answered=solved,
        correct=result in (Result.UNAIDED, Result.HELPED),
        mistake=mistake,
        hints=hints,
        stage=STAGE_NAMES.get(max(each.furthest for each in standings), ""),
        time=clock.now(),
        source=row.name,
    )
    records.add(connection, row.learner_id, [line])
    progress.settle_schemas(connection, row.learner_id, [schema_name])
