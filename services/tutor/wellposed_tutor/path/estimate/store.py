"""The calling tenant's model, in SQL."""

from functools import lru_cache

from sqlalchemy import Connection, select

from wellposed.v1.mastery_pb2 import MasteryModel
from wellposed_runtime import caller, sql
from wellposed_tutor.path.estimate import messages
from wellposed_tutor.path.estimate.model import DEFAULT, Model
from wellposed_tutor.path.estimate.tables import models


def model_of(connection: Connection) -> Model:
    """The calling tenant's model, or the default."""
    return stored(connection) or DEFAULT


def stored(connection: Connection) -> Model | None:
    record = connection.scalar(select(models.c.record).where(models.c.tenant == caller.tenant()))
    return None if record is None else _parsed(record)


def save(connection: Connection, model: Model) -> MasteryModel:
    message = messages.model_message(model)
    record = message.SerializeToString(deterministic=True)
    insert = sql.insert(connection, models).values(tenant=caller.tenant(), record=record)
    connection.execute(
        insert.on_conflict_do_update(index_elements=["tenant"], set_={"record": record})
    )
    return message


def remove(connection: Connection) -> None:
    connection.execute(models.delete().where(models.c.tenant == caller.tenant()))


# Every answer in practice asks for the model, and it seldom changes.
@lru_cache(maxsize=16)
def _parsed(record: bytes) -> Model:
    return messages.read_model(MasteryModel.FromString(record))
