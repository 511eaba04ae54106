"""Makes each link's report on Monday morning. Any replica may: the table keeps one for a week."""

from __future__ import annotations

import asyncio
import logging
from datetime import date
from typing import TYPE_CHECKING, Final

from sqlalchemy import Connection, literal, select

from wellposed_runtime import caller, clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import NotFound, ServiceError, Unavailable
from wellposed_runtime.sql import insert
from wellposed_tutor.parents import store, weeks
from wellposed_tutor.parents.reports import polish
from wellposed_tutor.parents.reports import store as reports
from wellposed_tutor.parents.store import Link
from wellposed_tutor.parents.tables import schedules
from wellposed_tutor.parents.weeks import DAY, WEEK
from wellposed_tutor.parents.wording import Words
from wellposed_tutor.people.tables import parent_links

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

log = logging.getLogger(__name__)

HOUR: Final = 8
_PAUSE_SECONDS: Final = 60
_AT_ONCE: Final = 100
_LOOK_AGAIN: Final = clock.DAY
"""A link's time zone may change."""
_AFTER_FAILURE: Final = 3600 * clock.SECOND


def due_week(now: int, zone: str) -> date:
    """The Monday of the latest week whose report is due."""
    monday = weeks.monday_of(weeks.day_of(now, zone))
    return monday - (WEEK if now >= weeks.moment_of(monday, zone, HOUR) else 2 * WEEK)


async def run(database: Database, model: Model | None) -> None:
    """Until cancelled."""
    while True:
        try:
            if await make_due(database, model, clock.now()) == _AT_ONCE:
                continue
        except ServiceError as error:
            log.debug("reports wait to be made", extra={"reason": error.reason})
        await asyncio.sleep(_PAUSE_SECONDS)


async def make_due(database: Database, model: Model | None, now: int) -> int:
    """Look at some of the links that are new or due, and say how many."""
    due = await database.read(_due, now)
    for tenant, link, week in due:
        zone = link.message.time_zone
        # UTC stands in for a zone that this replica does not know, which a newer one may.
        monday = date.fromisoformat(week) if week else weeks.monday_of(weeks.day_of(now, "UTC"))
        again = now + _LOOK_AGAIN
        with caller.acting_for(tenant):
            try:
                if not week:
                    # A new link's first report is on the week in which it was made.
                    monday = weeks.monday_of(weeks.day_of(now, zone))
                # After an outage, only the latest week is still news.
                if (latest := due_week(now, zone)) >= monday:
                    await make(database, model, link, latest, now)
                    monday = latest + WEEK
                again = min(again, weeks.moment_of(monday + WEEK, zone, HOUR))
            except NotFound:
                # It was unlinked meanwhile.
                continue
            except Unavailable:
                raise
            except Exception:
                log.exception("making a report failed", extra={"learner": link.child.name})
                again = now + _AFTER_FAILURE
        await database.write(_plan, link, monday, again)
    return len(due)


async def make(database: Database, model: Model | None, link: Link, monday: date, now: int) -> str:
    """The name of the link's report on that week, which is made unless it exists."""
    if existing := await database.read(reports.name_for, link, monday):
        return existing
    zone, sunday = link.message.time_zone, monday + 6 * DAY
    view = await database.read(store.shared, link.learner_id, zone, sunday, over=True)
    polished = await polish.polish(model, view, Words(link.message.language, ""))
    return await database.write(reports.add, link, view, polished, now)


def _due(connection: Connection, now: int) -> list[tuple[str, Link, str | None]]:
    query = store.LINKS.add_columns(parent_links.c.tenant, schedules.c.week).outerjoin(schedules)
    query = query.where(schedules.c.due_time.is_(None) | (schedules.c.due_time <= now))
    rows = connection.execute(query.limit(_AT_ONCE))
    return [(row.tenant, store.link_of(row), row.week) for row in rows]


def _plan(connection: Connection, link: Link, monday: date, again: int) -> None:
    """It does nothing for a link that has gone."""
    plan = {"week": monday.isoformat(), "due_time": again}
    values = (literal(value, schedules.c[name].type) for name, value in plan.items())
    source = select(parent_links.c.id, *values).where(parent_links.c.id == link.id)
    source = source.with_for_update(read=True, key_share=True)
    row = insert(connection, schedules).from_select(["link_id", *plan], source)
    connection.execute(row.on_conflict_do_update(index_elements=["link_id"], set_=plan))
