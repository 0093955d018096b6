"""The clickstream DAG's tasks. A docstring is the task's documentation in the UI.

Each imports its step when it runs, because this module is read at every parse.
"""

from datetime import timedelta
from typing import Any

from airflow.sdk import Asset, get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException

from prereq.core.errors import UserError
from prereq.orchestration import wiring
from prereq.orchestration.task_context import without_retry_for_user_errors
from prereq.orchestration.timetable import possible_days

CLICKSTREAM = Asset("prereq_clickstream")

_LABELLED: dict[str, Any] = {"map_index_template": "{{ label | default(task.op_args[0]) }}"}
# The retries outlast an outage of half an hour.
_DOWNLOADING: dict[str, Any] = {
    "pool": "downloads",
    "execution_timeout": timedelta(hours=12),
    "retries": 5,
    "retry_delay": timedelta(minutes=1),
    "retry_exponential_backoff": 2,
}


@task
def list_wikis() -> list[str]:
    """The wikis that `clickstream.download` names, and those that the home has a dump of for this month."""
    from prereq.steps import monthly

    # Nobody asked for the scheduled month of a home that does not use the clickstream.
    find = monthly.find_wikis if _run_type() == "scheduled" else monthly.require_wikis
    with without_retry_for_user_errors():
        if len(months := _possible_months()) > 1:
            raise UserError(
                f"This run's date is in {' or '.join(months)}, depending on a time zone that Airflow does not pass on. "
                "Trigger it again, and type the month in its field under Run Parameters."
            )
        return find(wiring.home(), _month())


# The step ends the wait after 60 days, and says why. This timeout is only a backstop.
@task.sensor(mode="reschedule", poke_interval=6 * 3600, timeout=61 * 24 * 3600, **_DOWNLOADING, **_LABELLED)
def download(wiki: str) -> bool:
    """Downloads the month, waiting up to 60 days from its end. A backfill does not wait, as that would stall it."""
    from prereq.steps import monthly

    _label(f"{wiki} {_month()}")
    with without_retry_for_user_errors():
        is_done = monthly.fetch(wiring.home(), wiki, _month(), may_wait=_run_type() != "backfill")
    if not is_done:
        get_current_context()["ti"].update_dagrun_note(f"{_month()}: waiting for Wikimedia's dump of {wiki}")
    return is_done


@task(pool="dumps", execution_timeout=timedelta(hours=2), **_LABELLED)
def load(wiki: str) -> int:
    """Loads the dump into Parquet and checks it. Gives the number of rows, and fails if the dump is rejected."""
    from prereq.steps import monthly

    _label(f"{wiki} {_month()}")
    with without_retry_for_user_errors():
        rows = monthly.load(wiring.home(), wiki, _month())
    _label(f"{wiki} {_month()}: {rows:,} rows")
    return rows


# One at a time, or two runs that end together would each leave the rebuild to the other.
@task(outlets=[CLICKSTREAM], max_active_tis_per_dag=1)
def request_rebuild() -> None:
    """Writes the run's note, and starts the nightly DAG, unless a later month of a backfill will."""
    from prereq.steps import monthly

    ti = get_current_context()["ti"]
    ti.update_dagrun_note(", or ".join(monthly.summary(wiring.home(), month) for month in _possible_months()))
    later = [
        run
        for run, states in ti.get_task_states(ti.dag_id, task_ids=[ti.task_id]).items()
        if run.startswith("backfill") and run != ti.run_id and states[ti.task_id] not in ("success", "skipped")
    ]
    if later and ti.get_dr_count(ti.dag_id, run_ids=later, states=["queued", "running"]):
        raise AirflowSkipException("Another month is still loading, and will ask.")
    if not monthly.consume_loaded_flag(wiring.home()):
        raise AirflowSkipException("No month was loaded.")


@task(outlets=[CLICKSTREAM], **_DOWNLOADING)
def download_missing_months() -> None:
    """Downloads the earlier months that `clickstream.download_from` asks for. The nightly DAG loads them."""
    if _run_type() == "backfill":
        raise AirflowSkipException("A backfill loads only the months that it was given.")
    from prereq.steps import monthly

    with without_retry_for_user_errors():
        fetched, faults = monthly.fetch_missing(wiring.home())
        if faults:
            raise UserError("\n".join(faults))
        if not set(fetched) - {_month()}:
            raise AirflowSkipException("No earlier month was downloaded.")


def _month() -> str:
    return _possible_months()[-1]


def _possible_months() -> list[str]:
    from prereq.steps.monthly import month_of

    context = get_current_context()
    if _run_type() == "manual" and (month := context["params"].get("month")):
        return [month]
    date = context.get("logical_date")
    return sorted({month_of(day) for day in (possible_days(date) if date and _run_type() == "manual" else [date])})


def _run_type() -> str:
    return get_current_context()["dag_run"].run_type


def _label(text: str) -> None:
    get_current_context()["label"] = text
