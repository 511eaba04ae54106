"""Each learner's choice of interests, in SQL."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from wellposed_runtime.sql import insert
from wellposed_tutor.path.interests.tables import choices


def of(connection: Connection, learner_id: int) -> list[str] | None:
    """None if they have not been asked."""
    chosen = connection.scalar(select(choices.c.chosen).filter_by(learner_id=learner_id))
    return None if chosen is None else str(chosen).split()


def save(connection: Connection, learner_id: int, names: Sequence[str]) -> None:
    row = {"chosen": " ".join(names)}
    statement = insert(connection, choices).values(learner_id=learner_id, **row)
    connection.execute(statement.on_conflict_do_update(index_elements=["learner_id"], set_=row))
