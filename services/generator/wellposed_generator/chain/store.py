"""Tasks in SQL. Whoever changes a task, its log or its files holds the task's row meanwhile.

`commit` is the only statement that writes an answer, and it matches only a row that has none.
"""

from collections.abc import Mapping
from typing import Any, Final

from sqlalchemy import Connection, Row, func, select, update

from wellposed.v1 import chain_pb2 as pb
from wellposed_generator.chain import shapes
from wellposed_generator.chain.tables import calls, files, tasks
from wellposed_generator.sandbox import workspace
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.storage import request_ids
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import Exhausted, Exists, NotFound
from wellposed_runtime.resources import checked_name
from wellposed_runtime.sql import insert

COLLECTION: Final = "solveTasks"
LEASE: Final = 30 * clock.SECOND
MOST_RUNNING: Final = 16
INTERRUPTED: Final = ("INTERRUPTED", "the server stopped before the task had an answer")
_LARGEST_PAGE: Final = 100
_OPEN, _RUNNING = pb.SOLVE_TASK_STATE_OPEN, pb.SOLVE_TASK_STATE_RUNNING


def create(
    connection: Connection, request: pb.CreateSolveTaskRequest, task: pb.SolveTask, owner: str
) -> pb.SolveTask:
    if first := request_ids.claim(connection, request, task.name):
        return get(connection, first)
    running = select(func.count()).where(
        tasks.c.tenant == caller.tenant(),
        tasks.c.state == _RUNNING,
        tasks.c.lease_end >= clock.now(),
    )
    if connection.execute(running).scalar_one() >= MOST_RUNNING:
        raise Exhausted("TOO_MANY_TASKS", f"the tenant has {MOST_RUNNING} tasks running already")
    _add(connection, task, _RUNNING, owner)
    return get(connection, task.name)


def take(connection: Connection, task: pb.SolveTask, owner: str) -> bool:
    """Whether the task is this owner's to run: it is new, or failed through no fault of its own."""
    if _add(connection, task, _RUNNING, owner):
        return True
    found = _as_task(_hold(connection, task.name))
    if found.problem != task.problem:
        raise Exists("TASK_EXISTS", f"{task.name} is the task of another problem")
    if found.error_reason in ("", "NO_ANSWER"):
        return False
    task.create_time.CopyFrom(found.create_time)
    values = {"state": _RUNNING, "owner": owner, "lease_end": clock.now() + LEASE}
    _change(connection, task.name, record=task.SerializeToString(), **values)
    return True


def open_task(connection: Connection, name: str) -> pb.SolveTask:
    _add(connection, pb.SolveTask(name=_key(name)["name"]), _OPEN, "")
    return get(connection, name)


def get(connection: Connection, name: str) -> pb.SolveTask:
    return _as_task(_found(connection.execute(select(tasks).filter_by(**_key(name))).first(), name))


def list_tasks(
    connection: Connection, request: pb.ListSolveTasksRequest
) -> pb.ListSolveTasksResponse:
    request.page_size = min(request.page_size, _LARGEST_PAGE)
    query = select(tasks).filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, [tasks.c.create_time, tasks.c.name], request)
    return pb.ListSolveTasksResponse(tasks=map(_as_task, rows), next_page_token=token)


def remove(connection: Connection, name: str) -> None:
    _hold(connection, name)
    connection.execute(tasks.delete().filter_by(**_key(name)))


def commit(connection: Connection, name: str, owner: str, answer: pb.CommittedAnswer) -> None:
    """Raises `ToolRefused`. The owner of an open task is the empty one."""
    complaint = shapes.complaint(answer.answer_type, answer.final_answer)
    alive = (tasks.c.state == _RUNNING) & (tasks.c.lease_end >= clock.now())
    writing = (
        update(tasks)
        .filter_by(**_key(name), owner=owner, answer=None)
        .where(alive | (tasks.c.state == _OPEN))
        .values(answer=answer.SerializeToString(), state=pb.SOLVE_TASK_STATE_COMMITTED)
    )
    if not complaint and connection.execute(writing).rowcount:
        return
    if get(connection, name).HasField("answer"):
        raise ToolRefused("already_committed", "the task has its answer, which never changes")
    if complaint:
        raise ToolRefused("bad_answer", complaint)
    raise ToolRefused("task_ended", "the task has ended without an answer")


def renew(connection: Connection, name: str, owner: str, rounds: int, tokens: int) -> bool:
    """Note a run's progress, and say whether it may go on."""
    row = _hold(connection, name)
    if row.owner != owner or _as_task(row).state == pb.SOLVE_TASK_STATE_FAILED:
        return False
    task = pb.SolveTask.FromString(row.record)
    task.rounds, task.tokens = rounds, tokens
    _change(connection, name, record=task.SerializeToString(), lease_end=clock.now() + LEASE)
    return True


def end(connection: Connection, name: str, owner: str, reason: str, message: str) -> None:
    """Clean up after a run. Unless it has committed, the task fails for this reason."""
    row = _hold(connection, name)
    if row.owner != owner:
        return
    connection.execute(files.delete().filter_by(**_of(name)))
    if _as_task(row).state == _RUNNING:
        task = pb.SolveTask.FromString(row.record)
        task.error_reason, task.error_message = reason, message
        _change(connection, name, record=task.SerializeToString(), state=pb.SOLVE_TASK_STATE_FAILED)


def log(connection: Connection, name: str, call: pb.LoggedToolCall) -> None:
    _hold(connection, name)
    last = connection.scalar(select(func.max(calls.c.number)).filter_by(**_of(name))) or 0
    call.end_time.CopyFrom(clock.timestamp(clock.now()))
    values = {"number": last + 1, "record": call.SerializeToString()}
    connection.execute(calls.insert().values(**_of(name), **values))


def list_calls(
    connection: Connection, request: pb.ListToolCallsRequest
) -> pb.ListToolCallsResponse:
    get(connection, request.task)
    request.page_size = min(request.page_size, _LARGEST_PAGE)
    query = select(calls).filter_by(**_of(request.task))
    rows, token = paging.page(connection, query, [calls.c.number], request)
    found = (pb.LoggedToolCall.FromString(row.record) for row in rows)
    return pb.ListToolCallsResponse(calls=found, next_page_token=token)


def read_files(connection: Connection, name: str) -> dict[str, bytes]:
    rows = connection.execute(select(files).filter_by(**_of(name)))
    return dict(sorted((row.path, row.content) for row in rows))


def change_files(connection: Connection, name: str, changes: Mapping[str, bytes | None]) -> None:
    """None deletes a file. Raises `ToolRefused`, and changes nothing, if they would not fit."""
    _hold(connection, name)
    workspace.check(workspace.changed(read_files(connection, name), changes))
    for path, content in changes.items():
        connection.execute(files.delete().filter_by(**_of(name), path=path))
        if content is not None:
            connection.execute(files.insert().values(**_of(name), path=path, content=content))


def _add(connection: Connection, task: pb.SolveTask, state: int, owner: str) -> bool:
    now = clock.now()
    task.create_time.CopyFrom(clock.timestamp(now))
    new = insert(connection, tasks).values(
        **_key(task.name),
        create_time=now,
        state=state,
        record=task.SerializeToString(),
        owner=owner,
        lease_end=now + LEASE,
    )
    return bool(connection.scalar(new.on_conflict_do_nothing().returning(tasks.c.name)))


def _as_task(row: Row[*tuple[Any, ...]]) -> pb.SolveTask:
    task = pb.SolveTask.FromString(row.record)
    task.state = row.state
    if row.answer is not None:
        task.answer.ParseFromString(row.answer)
    elif row.state == _RUNNING and row.lease_end < clock.now():
        task.state = pb.SOLVE_TASK_STATE_FAILED
        task.error_reason, task.error_message = INTERRUPTED
    return task


def _change(connection: Connection, name: str, **values: object) -> None:
    connection.execute(update(tasks).filter_by(**_key(name)).values(**values))


def _hold(connection: Connection, name: str) -> Row[*tuple[Any, ...]]:
    query = select(tasks).filter_by(**_key(name)).with_for_update()
    return _found(connection.execute(query).first(), name)


def _found(row: Row[*tuple[Any, ...]] | None, name: str) -> Row[*tuple[Any, ...]]:
    if row is None:
        raise NotFound("TASK_NOT_FOUND", f"there is no task {name}")
    return row


def _key(name: str) -> dict[str, str]:
    return {"tenant": caller.tenant(), "name": checked_name(COLLECTION, name)}


def _of(name: str) -> dict[str, str]:
    return {"tenant": caller.tenant(), "task": checked_name(COLLECTION, name)}
