"""Time spent, as the minutes of the clock in which a learner did something."""

from typing import Final

from sqlalchemy import Connection, bindparam, func, select

from wellposed_runtime import clock, sql
from wellposed_tutor.path.progress.tables import active_minutes
from wellposed_tutor.people.tables import learners

MINUTE: Final = 60 * clock.SECOND
LONGEST_GAP: Final = 5 * MINUTE
"""A child who is silent for up to this long was working on paper."""

_OWN: Final = active_minutes.c.learner_id == bindparam("learner")
_LATEST: Final = (
    select(select(func.max(active_minutes.c.time)).where(_OWN).scalar_subquery())
    .where(learners.c.id == bindparam("learner"))
    .with_for_update(read=True, key_share=True, of=learners)
)


def minute_of(moment: int) -> int:
    return moment - moment % MINUTE


def newly_active(latest: int | None, now: int) -> range:
    """The minutes that something done now adds to those up to `latest`.

    >>> [[m // MINUTE for m in newly_active(10 * MINUTE, at * MINUTE)] for at in (10, 13, 16)]
    [[], [11, 12, 13], [16]]
    """
    minute = minute_of(now)
    first = minute if latest is None or minute - latest > LONGEST_GAP else latest + MINUTE
    return range(first, minute + MINUTE, MINUTE)


def note_activity(connection: Connection, learner_id: int) -> None:
    """The learner did something just now. It holds their row, so call it before locking others."""
    found = connection.execute(_LATEST, {"learner": learner_id}).first()
    if found and (new := newly_active(found[0], clock.now())):
        rows = [{"learner_id": learner_id, "time": minute} for minute in new]
        connection.execute(sql.insert(connection, active_minutes).on_conflict_do_nothing(), rows)


def minutes(connection: Connection, learner_id: int, since: int, until: int) -> list[int]:
    """The start of each active minute, in order, from `since` and before `until`."""
    time = active_minutes.c.time
    query = select(time).where(_OWN, time >= since, time < until).order_by(time)
    return list(connection.scalars(query, {"learner": learner_id}))
