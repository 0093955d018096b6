"""A run for each month, whatever the time zone of the browser that asks for a backfill.

Airflow's form sends the start of the first day and the end of the last, converted to UTC, and not the zone.
"""

from datetime import UTC, datetime, time, timedelta
from typing import Any

from airflow.timetables.base import DagRunInfo, DataInterval, TimeRestriction
from airflow.timetables.interval import CronDataIntervalTimetable

_HOUR = timedelta(hours=1)


def typed_day(midnight: datetime) -> datetime:
    """The day that starts at this moment somewhere, as a day in UTC."""
    return datetime.combine((midnight.astimezone(UTC) + _easternmost(midnight)).date(), time.min, UTC)


def typed_range(start: datetime, end: datetime) -> tuple[datetime, datetime]:
    """A moment in UTC of the first day that was typed, and one of the last."""
    first = typed_day(start)
    if end.minute % 15 == 14:  # 23:59 somewhere
        return first, end + timedelta(minutes=1) + _easternmost(start) - 24 * _HOUR
    # A time was typed too. It is in the zone of the start, give or take summer time.
    return first, end + (first - start) + _HOUR


def _easternmost(midnight: datetime) -> timedelta:
    """Zones span over 24 hours, so midnight in Hawaii is midnight in Kiribati too. A month's first day is likelier."""
    return 14 * _HOUR if (midnight.astimezone(UTC) + 14 * _HOUR).day == 1 else 12 * _HOUR


class MonthlyTimetable(CronDataIntervalTimetable):
    def __init__(self) -> None:
        super().__init__("0 0 1 * *", timezone="UTC")

    @classmethod
    def deserialize(cls, data: dict[str, Any]) -> "MonthlyTimetable":
        return cls()

    def next_dagrun_info(
        self, *, last_automated_data_interval: DataInterval | None, restriction: TimeRestriction
    ) -> DagRunInfo | None:
        is_backfill = restriction.latest is not None  # the DAG has no end date
        if is_backfill:
            first, last = typed_range(restriction.earliest, restriction.latest)
            restriction = TimeRestriction(first.replace(day=1), last, catchup=True)
        info = super().next_dagrun_info(
            last_automated_data_interval=last_automated_data_interval, restriction=restriction
        )
        # Airflow names and lists a run by `run_after`, which would be in the next month.
        return info._replace(run_after=info.data_interval.start) if info and is_backfill else info
