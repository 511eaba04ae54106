"""What a model said, in SQL, by pool.

Each step of the work is stored before it is used, and the first to store it wins. So whoever takes
a job over, or runs it at the same moment, reads the same replies and comes to the same items.
"""

from sqlalchemy import Connection, select

from wellposed.v1.events_pb2 import CandidatesProposed
from wellposed.v1.generator_pb2 import WritingReport
from wellposed_generator.tables import writing_steps as steps
from wellposed_generator.tenants import store as tenants
from wellposed_generator.writing.outcomes import Harvest
from wellposed_runtime import caller
from wellposed_runtime.sql import insert

_PAID, _ITEMS, _REPORT = _LASTING = ("paid", "items", "report")


def is_first_to_pay(connection: Connection, pool: str, job: str) -> bool:
    return _add(connection, pool, _PAID, job.encode())


def payer(connection: Connection, pool: str) -> str:
    """The job that was charged for the pool's items, if any was."""
    return (find(connection, pool, _PAID) or b"").decode()


def find(connection: Connection, pool: str, step: str) -> bytes | None:
    query = select(steps.c.content).filter_by(**_key(pool), step=step)
    content: bytes | None = connection.scalar(query)
    return content


def keep(
    connection: Connection, pool: str, step: str, content: bytes, job: str, tokens: int
) -> bytes:
    """The step as it is stored. The tokens were spent even if another generator came first."""
    tenants.count_tokens(connection, job, tokens)
    _add(connection, pool, step, content)
    return find(connection, pool, step) or content


def harvest(connection: Connection, pool: str) -> Harvest | None:
    if (items := find(connection, pool, _ITEMS)) is None:
        return None
    report = WritingReport.FromString(find(connection, pool, _REPORT) or b"")
    return Harvest(list(CandidatesProposed.FromString(items).items), report)


def finish(connection: Connection, pool: str, ours: Harvest) -> Harvest:
    """The pool's items, for good. The replies that led to them are no longer needed."""
    if _add(connection, pool, _ITEMS, CandidatesProposed(items=ours.items).SerializeToString()):
        _add(connection, pool, _REPORT, ours.report.SerializeToString())
    connection.execute(steps.delete().filter_by(**_key(pool)).where(steps.c.step.not_in(_LASTING)))
    return harvest(connection, pool) or ours


def forget_unfinished(connection: Connection, pool: str) -> None:
    """An equal job will then start afresh, and pay."""
    if find(connection, pool, _ITEMS) is None:
        connection.execute(steps.delete().filter_by(**_key(pool)))


def _add(connection: Connection, pool: str, step: str, content: bytes) -> bool:
    new = insert(connection, steps).values(**_key(pool), step=step, content=content)
    return connection.scalar(new.on_conflict_do_nothing().returning(steps.c.step)) is not None


def _key(pool: str) -> dict[str, str]:
    return {"tenant": caller.tenant(), "pool": pool}
