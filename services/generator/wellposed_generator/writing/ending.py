"""What the end of a model job commits with it."""

from sqlalchemy import Connection

from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.events_pb2 import ModelJobCompleted
from wellposed_generator.tables import outbox
from wellposed_generator.tenants import store as tenants
from wellposed_generator.writing import store

_NOTHING_WAS_WRITTEN = ("MODEL_FAILED", "SOURCE_UNUSABLE")


def settle(connection: Connection, job: pb.Job) -> None:
    """A cancelled job keeps its charge and its replies, for an equal job to go on from."""
    if job.error.reason in _NOTHING_WAS_WRITTEN:
        # The charge may be that of a cancelled job, which this one went on from.
        tenants.refund_model_items(connection, store.payer(connection, job.pool) or job.name)
    if job.state == pb.JOB_STATE_FAILED:
        store.forget_unfinished(connection, job.pool)
    completed = ModelJobCompleted(
        job=job.name,
        pool=job.pool,
        failure="JOB_CANCELLED" if job.state == pb.JOB_STATE_CANCELLED else job.error.reason,
        asked=job.input.writing.count,
        unique=job.report.unique,
        rejected=sum(job.writing.rejected.values()) + job.report.rejected,
        stories=job.schema.stories,
    )
    outbox.add(connection, completed)
