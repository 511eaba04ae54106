"""Limits and usage in SQL. Whoever checks a limit holds the tenant's row until it has used it."""

from sqlalchemy import Column, Connection, func, select, update

from wellposed.v1 import tenant_pb2 as pb
from wellposed.v1.generator_pb2 import JOB_STATE_RUNNING, Job
from wellposed_generator.tables import jobs, tenants, usage
from wellposed_generator.tenants.ceilings import Ceilings
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import Exhausted, Refused, invalid, overloaded
from wellposed_runtime.sql import insert


def admit(connection: Connection, job: Job, model_items: int, ceilings: Ceilings) -> None:
    """Log a job that is about to be stored, and charge it, if the tenant may run it."""
    limits = _hold(connection, ceilings)
    if job.input.HasField("writing"):
        _check_model_job(connection, limits, model_items)
    if limits.HasField("running_jobs") and _running(connection) >= limits.running_jobs:
        message = f"the tenant's limit of {limits.running_jobs} running jobs is reached"
        raise Exhausted("TOO_MANY_JOBS", message)
    if ceilings.all_jobs is not None:
        _check_room(connection, job, ceilings.all_jobs)
    connection.execute(
        usage.insert().values(
            tenant=caller.tenant(),
            job=job.name,
            create_time=clock.moment(job.create_time),
            subject=caller.current.get().subject,
            schema_name=job.schema.name.encode(),
            candidates=0,
            model_items=model_items,
        )
    )


def _check_room(connection: Connection, job: Job, most: int) -> None:
    """Tenants do not wait for each other here, so a race can let in a few more."""
    query = select(jobs.c.tenant, jobs.c.pool).where(jobs.c.state == JOB_STATE_RUNNING).distinct()
    filling = {(tenant, pool) for tenant, pool in connection.execute(query)}
    if len(filling) >= most and (caller.tenant(), job.pool) not in filling:
        raise overloaded("generator", "jobs", f"it is at its limit of {most:,} running jobs")


def _check_model_job(connection: Connection, limits: pb.Limits, items: int) -> None:
    if not limits.model_jobs:
        message = "model jobs are switched off for this tenant; an admin can set `model_jobs`"
        raise Refused("MODEL_JOBS_OFF", f"{message} with SetLimits")
    used, most = _today(connection, usage.c.model_items), limits.model_items_per_day
    if items and limits.HasField("model_items_per_day") and used + items > most:
        raise Exhausted(
            "MODEL_QUOTA",
            f"the job asks for {items} items, and the tenant has used {used:,} of its limit of "
            f"{most:,} model-written items in 24 hours",
        )


def count_tokens(connection: Connection, job: str, tokens: int) -> None:
    entry = update(usage).filter_by(tenant=caller.tenant(), job=job)
    connection.execute(entry.values(model_tokens=func.coalesce(usage.c.model_tokens, 0) + tokens))


def refund_model_items(connection: Connection, job: str) -> None:
    entry = update(usage).filter_by(tenant=caller.tenant(), job=job)
    connection.execute(entry.values(model_items=0))


def charge(connection: Connection, job: str, candidates: int, ceilings: Ceilings) -> None:
    """Count a job's candidates, once, however often the job is taken over."""
    limits, key = _hold(connection, ceilings), {"tenant": caller.tenant(), "job": job}
    if not candidates or connection.scalar(select(usage.c.candidates).filter_by(**key)):
        return
    used = _today(connection, usage.c.candidates)
    if limits.HasField("candidates_per_day") and used + candidates > limits.candidates_per_day:
        raise Exhausted(
            "CANDIDATE_LIMIT",
            f"the job has {candidates:,} candidates, and the tenant has used {used:,} of its "
            f"limit of {limits.candidates_per_day:,} in 24 hours",
        )
    connection.execute(update(usage).filter_by(**key).values(candidates=candidates))


def refund(connection: Connection, job: Job) -> None:
    """A job that ends early pays only for what was judged. An equal job will pay for the rest."""
    key = {"tenant": caller.tenant(), "job": job.name}
    if charged := connection.scalar(select(usage.c.candidates).filter_by(**key)):
        unjudged = job.report.candidates - job.report.judged if job.HasField("report") else charged
        left = max(0, charged - unjudged)
        connection.execute(update(usage).filter_by(**key).values(candidates=left))


def get_limits(connection: Connection, ceilings: Ceilings) -> pb.GetLimitsResponse:
    stored = connection.scalar(select(tenants.c.limits).filter_by(tenant=caller.tenant()))
    return pb.GetLimitsResponse(
        limits=ceilings.over(caller.tenant(), pb.Limits.FromString(stored or b"")),
        running_jobs=_running(connection),
        candidates_today=_today(connection, usage.c.candidates),
        model_items_today=_today(connection, usage.c.model_items),
    )


def set_limits(connection: Connection, limits: pb.Limits, ceilings: Ceilings) -> pb.Limits:
    if min(limits.running_jobs, limits.candidates_per_day, limits.model_items_per_day) < 0:
        raise invalid("a limit cannot be negative")
    _hold(connection, ceilings)
    change = update(tenants).filter_by(tenant=caller.tenant())
    connection.execute(change.values(limits=limits.SerializeToString()))
    return ceilings.over(caller.tenant(), limits)


def list_usage(connection: Connection, request: pb.ListUsageRequest) -> pb.ListUsageResponse:
    query = select(usage).filter_by(tenant=caller.tenant())
    query = query.where(usage.c.create_time >= clock.moment(request.since))
    rows, token = paging.page(connection, query, [usage.c.create_time, usage.c.job], request)
    page = pb.ListUsageResponse(next_page_token=token)
    for row in rows:
        page.usage.add(
            job=row.job,
            subject=row.subject,
            schema_name=row.schema_name.decode(),
            candidates=row.candidates,
            model_items=row.model_items,
            model_tokens=row.model_tokens,
            create_time=clock.timestamp(row.create_time),
        )
    return page


def _hold(connection: Connection, ceilings: Ceilings) -> pb.Limits:
    new = insert(connection, tenants).values(tenant=caller.tenant(), limits=b"")
    connection.execute(new.on_conflict_do_nothing())
    query = select(tenants.c.limits).filter_by(tenant=caller.tenant()).with_for_update()
    own = pb.Limits.FromString(connection.execute(query).scalar_one())
    return ceilings.over(caller.tenant(), own)


def _running(connection: Connection) -> int:
    query = select(func.count()).where(
        jobs.c.state == JOB_STATE_RUNNING, jobs.c.tenant == caller.tenant()
    )
    return connection.execute(query).scalar_one()


def _today(connection: Connection, charged: Column[int]) -> int:
    query = select(func.sum(charged)).where(
        usage.c.tenant == caller.tenant(), usage.c.create_time > clock.now() - clock.DAY
    )
    return int(connection.scalar(query) or 0)
