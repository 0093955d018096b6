"""Downloads and loads one month of Wikipedia's clickstream. Backfill a range of dates to load those months."""

from datetime import UTC, datetime
from typing import Any

from airflow.sdk import Asset, CronDataIntervalTimetable, PokeReturnValue, dag, task
from airflow.sdk.exceptions import AirflowSkipException

from prereq.orchestration import wiring

HOUR = 3600


def call(step: str, logical_date: datetime | None) -> Any:
    from prereq.steps import monthly  # too heavy for every parse

    return getattr(monthly, step)(wiring.home(), monthly.month_of(logical_date))


@task(pool="downloads")
def download(logical_date: datetime | None = None) -> bool:
    return call("fetch", logical_date)


@task(pool="dumps")
def load(logical_date: datetime | None = None) -> None:
    call("load", logical_date)


@task.sensor(pool="downloads", mode="reschedule", poke_interval=6 * HOUR, timeout=60 * 24 * HOUR)
def download_when_published(is_fetched: bool, logical_date: datetime | None = None) -> PokeReturnValue:
    if is_fetched:
        raise AirflowSkipException("Nothing to wait for.")
    return PokeReturnValue(call("fetch", logical_date))


# One at a time, or two runs that end together would each leave the rebuild to the other.
@task(outlets=[Asset("prereq_clickstream")], max_active_tis_per_dag=1)
def request_rebuild(ti: Any = None) -> None:
    from prereq.steps import monthly

    states = ti.get_task_states(ti.dag_id, task_ids=["request_rebuild"])
    yet_to_ask = [run for run, tasks in states.items() if tasks["request_rebuild"] not in ("success", "skipped")]
    others = [run for run in yet_to_ask if run != ti.run_id]
    if others and ti.get_dr_count(ti.dag_id, run_ids=others, states=["queued", "running"]):
        raise AirflowSkipException("Another month is still loading, and will ask.")
    if not monthly.take_news(wiring.home()):
        raise AirflowSkipException("No month was loaded.")


@dag(
    schedule=CronDataIntervalTimetable("0 0 1 * *", timezone="UTC"),  # a run is dated by the month that it loads
    start_date=datetime(2015, 1, 1, tzinfo=UTC),
    catchup=False,
    default_args=wiring.task_defaults(),
    doc_md=__doc__,
)
def prereq_clickstream() -> None:
    # Each run asks before it waits, even if it failed, so that it never holds up the rest of a backfill.
    is_fetched = download()
    loaded = is_fetched >> load()
    loaded >> request_rebuild.override(trigger_rule="all_done")()
    (
        loaded
        >> download_when_published(is_fetched)
        >> load.override(task_id="load_late")()
        >> request_rebuild.override(task_id="request_rebuild_late")()
    )


clickstream = prereq_clickstream()
