"""The learning record in SQL. It is only ever added to."""

from collections.abc import Sequence
from dataclasses import asdict, fields

from sqlalchemy import Connection, select

from wellposed_tutor.records.observation import Observation
from wellposed_tutor.records.tables import observations


def add(connection: Connection, learner_id: int, new: Sequence[Observation]) -> None:
    if new:
        rows = [{"learner_id": learner_id, **asdict(each)} for each in new]
        connection.execute(observations.insert(), rows)


def of_learner(connection: Connection, learner_id: int) -> list[Observation]:
    """Oldest first, and those of one submission in the order of its questions."""
    query = select(*(observations.c[field.name] for field in fields(Observation)))
    query = query.where(observations.c.learner_id == learner_id)
    rows = connection.execute(query.order_by(observations.c.time, observations.c.id))
    return [Observation(*row) for row in rows]
