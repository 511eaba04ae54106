"""Days and weeks on a family's own clock. A day may have 23 or 25 hours, so dates do the sums."""

from collections.abc import Container
from datetime import date, datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from wellposed_runtime.clock import SECOND

DAY: Final = timedelta(days=1)
WEEK: Final = timedelta(days=7)


def day_of(moment: int, zone: str) -> date:
    return datetime.fromtimestamp(moment // SECOND, ZoneInfo(zone)).date()


def monday_of(day: date) -> date:
    return day - day.weekday() * DAY


def moment_of(day: date, zone: str, hour: int = 0) -> int:
    return int(datetime.combine(day, time(hour), ZoneInfo(zone)).timestamp()) * SECOND


def streak(active: Container[date], day: date, *, over: bool) -> int:
    """Days in a row up to `day`. Until that day is over, it cannot break the streak.

    >>> days = {date(2026, 3, 1), date(2026, 3, 2)}
    >>> streak(days, date(2026, 3, 3), over=False), streak(days, date(2026, 3, 3), over=True)
    (2, 0)
    """
    last = day if over or day in active else day - DAY
    count = 0
    while last - count * DAY in active:
        count += 1
    return count
