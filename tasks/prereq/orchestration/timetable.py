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


def possible_days(moment: datetime) -> list[datetime]:
    """For a single run's date, which may have a time of day: that moment in the westernmost and easternmost zones."""
    moment = moment.astimezone(UTC)
    return [moment] if moment.time() == time.min else [moment - 12 * _HOUR, moment + 14 * _HOUR]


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
        if not (info and is_backfill):
            return info
        # Airflow leaves out a date that has a run, even a scheduled one that loaded nothing as downloads were off. So
        # a backfill's month starts a second later. It lists a run by `run_after`, which would be in the next month.
        start = info.data_interval.start + timedelta(seconds=1)
        return info._replace(run_after=start, data_interval=DataInterval(start, info.data_interval.end))
