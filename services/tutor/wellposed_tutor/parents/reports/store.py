"""Reports in SQL. Whenever one is read, it is narrowed to what the child shares now."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, select

from wellposed.v1 import report_pb2 as pb
from wellposed.v1.events_pb2 import ReportCreated
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name, new_name
from wellposed_tutor.parents import sharing, store
from wellposed_tutor.parents.reports import letter
from wellposed_tutor.parents.reports.letter import Letter
from wellposed_tutor.parents.sharing import Shared
from wellposed_tutor.parents.store import Link
from wellposed_tutor.parents.tables import reports
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.people import store as people
from wellposed_tutor.storage import outbox

_COLUMNS = (column for column in reports.c if column is not reports.c.link_id)
_WITH_LINKS = store.LINKS.add_columns(*_COLUMNS).join(reports)


@dataclass(frozen=True)
class Addressed:
    name: str
    create_time: int
    link: Link
    letter: Letter


def name_for(connection: Connection, link: Link, monday: date) -> str | None:
    query = select(reports.c.name).filter_by(link_id=link.id, week=monday.isoformat())
    name: str | None = connection.scalar(query)
    return name


def add(
    connection: Connection, link: Link, view: Shared, polish: Mapping[str, str], now: int
) -> str:
    """The name of the link's report on that week. Of two that race, the first stays."""
    # Erasing takes the learner and then their links, so we keep to that order.
    people.learner_by_id(connection, link.learner_id)
    link = store.link_to(connection, link.learner_id, link.message.parent)
    if existing := name_for(connection, link, view.monday):
        return existing
    name, week = new_name("reports"), view.monday.isoformat()
    connection.execute(
        reports.insert().values(
            tenant=caller.tenant(),
            name=name,
            link_id=link.id,
            week=week,
            create_time=now,
            figures=sharing.dumps(view),
            polish=json.dumps(polish, ensure_ascii=False),
            **_waiting(now),
        )
    )
    parent, learner = link.message.parent, link.message.learner
    event = ReportCreated(report=name, parent=parent, learner=learner, week_start=week)
    outbox.add(connection, event)
    return name


def get(connection: Connection, name: str) -> pb.WeeklyReport:
    return _message(connection, _row(connection, name))


def addressed(connection: Connection, name: str) -> Addressed:
    row = _row(connection, name)
    link = store.link_of(row)
    return Addressed(row.name, row.create_time, link, _letter(connection, row, link))


def page(
    connection: Connection, request: paging.PageRequest, *where: ColumnElement[bool]
) -> tuple[list[pb.WeeklyReport], str]:
    query = _WITH_LINKS.where(reports.c.tenant == caller.tenant(), *where)
    rows, token = paging.page(connection, query, [reports.c.id], request)
    return [_message(connection, row) for row in rows], token


def retry(connection: Connection, name: str) -> pb.WeeklyReport:
    given_up = reports.c.state.in_([pb.REPORT_STATE_FAILED, pb.REPORT_STATE_SKIPPED])
    change = reports.update().where(reports.c.id == _row(connection, name).id, given_up)
    connection.execute(change.values(_waiting(clock.now())))
    return get(connection, name)


def _waiting(now: int) -> dict[str, object]:
    return {"state": pb.REPORT_STATE_PENDING, "tries": 0, "due_time": now, "failure": ""}


def _row(connection: Connection, name: str) -> Row[*tuple[Any, ...]]:
    name = checked_name("reports", name)
    query = _WITH_LINKS.where(reports.c.tenant == caller.tenant(), reports.c.name == name)
    if row := connection.execute(query).first():
        return row
    raise NotFound("REPORT_NOT_FOUND", f"there is no report {name}")


def _letter(connection: Connection, row: Row[*tuple[Any, ...]], link: Link) -> Letter:
    stored = sharing.loads(row.figures)
    view = sharing.narrowed(stored, store.choice(connection, link.learner_id))
    # Which sentences were polished depends on the parts that the model's prompt was made from.
    polish = json.loads(row.polish) if view.parts == stored.parts else {}
    words = Words(link.message.language, link.child.display_name, past=True, polish=polish)
    return letter.write(view, words, link.message.display_name)


def _message(connection: Connection, row: Row[*tuple[Any, ...]]) -> pb.WeeklyReport:
    link = store.link_of(row)
    written = _letter(connection, row, link)
    return pb.WeeklyReport(
        name=row.name,
        parent=link.message.parent,
        learner=link.message.learner,
        week_start=row.week,
        language=written.language,
        subject=written.subject,
        text=written.text,
        html=written.html,
        create_time=clock.timestamp(row.create_time),
        state=row.state,
        tries=row.tries,
        failure=row.failure,
        send_time=None if row.send_time is None else clock.timestamp(row.send_time),
    )
