"""Jobs in SQL.

Equal jobs share a pool. Only the oldest running one is leased to a generator and fed, and its
progress is written to them all.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, select, tuple_, update

from wellposed.v1 import generator_pb2 as pb
from wellposed_generator.tables import jobs, request_ids
from wellposed_generator.tenants import store as tenants
from wellposed_generator.tenants.ceilings import Ceilings
from wellposed_generator.writing import ending
from wellposed_generator.writing import store as writing
from wellposed_runtime import caller, clock, paging, tracing
from wellposed_runtime.errors import NotFound, Refused
from wellposed_runtime.resources import checked_name

LEASE = 10 * clock.SECOND

JobKey = tuple[str, str]
"""A tenant and a job's name."""

_AGE = (jobs.c.create_time, jobs.c.name)
_RUNNING = jobs.c.state == pb.JOB_STATE_RUNNING


def create(
    connection: Connection, request: pb.CreateJobRequest, job: pb.Job, ceilings: Ceilings
) -> pb.Job:
    if first := request_ids.claim(connection, request, job.name):
        return get(connection, first)
    now = clock.now()
    job.create_time.CopyFrom(clock.timestamp(now))
    by_model = job.input.HasField("writing")
    pays = by_model and writing.is_first_to_pay(connection, job.pool, job.name)
    tenants.admit(connection, job, job.input.writing.count if pays else 0, ceilings)
    text = _take_text(job.input)
    connection.execute(
        jobs.insert().values(**_key(job.name), create_time=now, pool=job.pool, state=job.state),
        {
            "record": job.SerializeToString(),
            "schema_text": text.encode(),
            "traceparent": tracing.traceparent(),
            "owner": "",
            "lease_end": 0,
        },
    )
    _put_text(job.input, text)
    return job


def _take_text(snapshot: pb.JobInput) -> str:
    """A schema's text, or a model job's notes: large, and so kept apart from the record."""
    text = snapshot.schema_text or snapshot.writing.notes
    snapshot.ClearField("schema_text")
    if snapshot.writing.notes:
        snapshot.writing.ClearField("notes")
    return text


def _put_text(snapshot: pb.JobInput, text: str) -> None:
    if not snapshot.HasField("writing"):
        snapshot.schema_text = text
    elif text:
        snapshot.writing.notes = text


def get(connection: Connection, name: str) -> pb.Job:
    row = _find(connection, name, jobs.c.schema_text)
    job = pb.Job.FromString(row.record)
    _put_text(job.input, row.schema_text.decode())
    return job


def traceparent(connection: Connection, name: str) -> str:
    return str(_find(connection, name, jobs.c.traceparent).traceparent)


def move(connection: Connection, name: str, pool: str) -> None:
    """Have a job fill another pool."""
    query = select(jobs.c.record).filter_by(**_key(name)).with_for_update()
    if record := connection.scalar(query):
        job = pb.Job.FromString(record)
        job.pool = pool
        values = {"pool": pool, "record": job.SerializeToString()}
        connection.execute(update(jobs).filter_by(**_key(name)).values(values))


def remove(connection: Connection, name: str) -> None:
    job = progress(connection, name)
    if job.state == pb.JOB_STATE_RUNNING:
        raise Refused("JOB_RUNNING", f"{name} is running; cancel it first")
    connection.execute(jobs.delete().filter_by(**_key(name)))
    equal = select(jobs.c.name).filter_by(tenant=caller.tenant(), pool=job.pool).limit(1)
    if job.input.HasField("writing") and not connection.scalar(equal):
        writing.forget_unfinished(connection, job.pool)


def progress(connection: Connection, name: str) -> pb.Job:
    """The job without its schema's text or its notes."""
    return pb.Job.FromString(_find(connection, name).record)


def list_jobs(connection: Connection, request: pb.ListJobsRequest) -> pb.ListJobsResponse:
    query = select(jobs.c.record, *_AGE).filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, _AGE, request)
    return pb.ListJobsResponse(
        jobs=[pb.Job.FromString(row.record) for row in rows], next_page_token=token
    )


def cancel(connection: Connection, name: str) -> pb.Job:
    _advance(connection, _key(name), pb.Job(state=pb.JOB_STATE_CANCELLED))
    return get(connection, name)


def advance(connection: Connection, pool: str, news: pb.Job) -> list[str]:
    """Give the pool's running jobs this news, and name those that changed."""
    return _advance(connection, {"tenant": caller.tenant(), "pool": pool}, news)


def _advance(connection: Connection, which: dict[str, str], news: pb.Job) -> list[str]:
    query = select(jobs.c.record).filter_by(**which).where(_RUNNING).order_by(*_AGE)
    changed = []
    for record in connection.scalars(query.with_for_update()).all():
        job = pb.Job.FromString(record)
        for part in ("report", "writing", "schema"):
            if news.HasField(part):
                job.ClearField(part)
        job.ClearField("waiting_for")
        job.MergeFrom(news)
        if job.state != pb.JOB_STATE_RUNNING:
            job.end_time.CopyFrom(clock.timestamp(clock.now()))
        if job.state in (pb.JOB_STATE_CANCELLED, pb.JOB_STATE_FAILED):
            tenants.refund(connection, job)
        if job.state != pb.JOB_STATE_RUNNING and job.input.HasField("writing"):
            ending.settle(connection, job)
        if job != pb.Job.FromString(record):
            values = {"state": job.state, "record": job.SerializeToString()}
            connection.execute(update(jobs).filter_by(**_key(job.name)).values(values))
            changed.append(job.name)
    return changed


def due(connection: Connection, owner: str) -> list[JobKey]:
    """The jobs that this generator is to feed: its own, and those that nobody holds."""
    older = jobs.alias()
    follows = select(older.c.name).where(
        older.c.state == pb.JOB_STATE_RUNNING,
        older.c.tenant == jobs.c.tenant,
        older.c.pool == jobs.c.pool,
        tuple_(older.c.create_time, older.c.name) < tuple_(*_AGE),
    )
    query = select(jobs.c.tenant, jobs.c.name).where(_RUNNING, _free_for(owner), ~follows.exists())
    return [(tenant, name) for tenant, name in connection.execute(query.order_by(*_AGE))]


def lease(connection: Connection, owner: str, wanted: Collection[JobKey]) -> set[JobKey]:
    """Take or renew the leases on these jobs, and return those that were still to be had."""
    # `wanted` is in order of age, like every lock on jobs, so no two can wait for each other.
    taking = update(jobs).where(_RUNNING, _free_for(owner))
    taking = taking.values(owner=owner, lease_end=clock.now() + LEASE)
    return {
        (tenant, name)
        for tenant, name in wanted
        if connection.execute(taking.filter_by(tenant=tenant, name=name)).rowcount
    }


def release(connection: Connection, owner: str) -> None:
    connection.execute(update(jobs).where(_RUNNING, jobs.c.owner == owner).values(lease_end=0))


def _free_for(owner: str) -> Any:
    return (jobs.c.owner == owner) | (jobs.c.lease_end < clock.now())


def _key(name: str) -> dict[str, str]:
    return {"tenant": caller.tenant(), "name": checked_name("jobs", name)}


def _find(connection: Connection, name: str, *columns: Any) -> Row[*tuple[Any, ...]]:
    row = connection.execute(select(jobs.c.record, *columns).filter_by(**_key(name))).one_or_none()
    if row is None:
        raise NotFound("JOB_NOT_FOUND", f"there is no job {name}")
    return row
