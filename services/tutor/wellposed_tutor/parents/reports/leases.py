"""Who may push a report, in SQL. Taking one moves its due time past the longest that a try lasts.

So no other replica takes it meanwhile, and any does if the one that took it dies.
"""

from dataclasses import dataclass
from typing import Final

from sqlalchemy import Connection, select

from wellposed.v1 import report_pb2 as pb
from wellposed.v1.events_pb2 import ReportFailed
from wellposed_runtime import clock
from wellposed_tutor.parents.reports import failures
from wellposed_tutor.parents.reports.failures import Undelivered
from wellposed_tutor.parents.tables import reports
from wellposed_tutor.storage import outbox

LENGTH: Final = 300 * clock.SECOND


@dataclass(frozen=True)
class Lease:
    id: int
    tenant: str
    name: str
    tries: int
    due_time: int


def any_due(connection: Connection, now: int) -> bool:
    return bool(connection.scalar(select(reports.c.id).where(reports.c.due_time <= now).limit(1)))


def take(connection: Connection, now: int, most: int) -> list[Lease]:
    due = select(reports.c.id).where(reports.c.due_time <= now).order_by(reports.c.due_time)
    ids = connection.scalars(due.limit(most).with_for_update(skip_locked=True)).all()
    taking = reports.update().where(reports.c.id.in_(ids))
    taking = taking.values(tries=reports.c.tries + 1, due_time=now + LENGTH)
    columns = reports.c["id", "tenant", "name", "tries", "due_time"]
    return [Lease(*row) for row in connection.execute(taking.returning(*columns))]


def sent(connection: Connection, lease: Lease, now: int) -> None:
    """It counts even if the lease has run out."""
    done = {"state": pb.REPORT_STATE_SENT, "due_time": None, "failure": "", "send_time": now}
    connection.execute(reports.update().filter_by(id=lease.id).values(done))


def skipped(connection: Connection, lease: Lease, why: str) -> None:
    _end(connection, lease, state=pb.REPORT_STATE_SKIPPED, due_time=None, failure=why, tries=0)


def failed(connection: Connection, lease: Lease, failure: Undelivered, now: int) -> None:
    code = failure.code
    if not failure.lasting and lease.tries < failures.MOST_TRIES:
        _end(connection, lease, due_time=now + failures.wait_after(lease.tries), failure=code)
    elif _end(connection, lease, state=pb.REPORT_STATE_FAILED, due_time=None, failure=code):
        outbox.add(connection, ReportFailed(report=lease.name, failure=code))


def _end(connection: Connection, lease: Lease, **values: object) -> bool:
    """False if the lease has passed to another replica, or the report has gone."""
    still_ours = reports.update().filter_by(id=lease.id, due_time=lease.due_time)
    return bool(connection.execute(still_ours.values(**values)).rowcount)
