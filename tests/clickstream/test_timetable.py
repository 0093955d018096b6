from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

ZONES = [
    "Pacific/Pago_Pago",
    "Pacific/Honolulu",
    "America/New_York",
    "America/St_Johns",
    "UTC",
    "Europe/London",
    "Asia/Kathmandu",
    "Asia/Tokyo",
    "Pacific/Auckland",
    "Pacific/Kiritimati",
]


@pytest.fixture(scope="module")
def timetable(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AIRFLOW_HOME", str(tmp_path_factory.mktemp("airflow")))
        from prereq.orchestration import timetable
    return timetable


def backfill(timetable, start, end):
    import pendulum

    ends = (pendulum.instance(moment.astimezone(UTC)) for moment in (start, end))
    restriction, runs, last = timetable.TimeRestriction(*ends, catchup=True), [], None
    while run := timetable.MonthlyTimetable().next_dagrun_info(
        last_automated_data_interval=last, restriction=restriction
    ):
        assert run.run_after == run.logical_date != run.logical_date.replace(second=0)  # a scheduled run's date
        runs.append(run.logical_date.month)
        last = run.data_interval
    return runs


@pytest.mark.parametrize("zone", ZONES)
@pytest.mark.parametrize("end_time", [time.max, time.min])
def test_a_backfill_takes_the_months_that_were_typed(timetable, zone, end_time):
    for first, last in [
        ("01-01", "03-31"),
        ("01-01", "03-01"),
        ("02-01", "05-01"),
        ("07-01", "12-31"),
        ("07-01", "12-01"),
    ]:
        start = datetime.combine(date.fromisoformat(f"2023-{first}"), time.min, ZoneInfo(zone))
        end = datetime.combine(date.fromisoformat(f"2023-{last}"), end_time, ZoneInfo(zone))
        assert backfill(timetable, start, end) == list(range(start.month, end.month + 1)), (first, last)
        assert timetable.typed_day(start).date() == start.date()


@pytest.mark.parametrize(
    ("moment", "months"),
    [("06-30T00:00-07:00", {6}), ("06-30T18:30-07:00", {6, 7}), ("07-01T00:00Z", {7}), ("06-15T12:00+09:00", {6})],
)
def test_a_single_runs_date_is_read_in_every_zone(timetable, moment, months):
    assert {day.month for day in timetable.possible_days(datetime.fromisoformat(f"2023-{moment}"))} == months


def test_a_day_in_the_middle_stands_for_its_month(timetable):
    assert backfill(timetable, datetime(2023, 1, 15, tzinfo=UTC), datetime(2023, 2, 15, tzinfo=UTC)) == [1, 2]
