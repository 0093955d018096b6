"""Downloads and loads one month of Wikipedia's clickstream, when the month has ended.

To load one month, choose **Trigger** and type it under Run Parameters.
For several, choose **Trigger**, then **Backfill**, and type the first and the last day. A month that cannot
be loaded is red and holds up no other. The graph is rebuilt once, after the last. A run's note has its month and rows.
"""

from datetime import UTC, datetime

from airflow.sdk import Param, dag, task_group

from prereq.orchestration import monthly_tasks as tasks
from prereq.orchestration import wiring
from prereq.orchestration.timetable import MonthlyTimetable


@task_group(tooltip="For each wiki")
def month(wiki: str) -> None:
    tasks.download(wiki) >> tasks.load(wiki)


@dag(
    schedule=MonthlyTimetable(),
    start_date=datetime(2015, 1, 1, tzinfo=UTC),
    catchup=False,
    params={
        "month": Param(
            None,
            type=["null", "string"],
            pattern=r"^20\d\d-(0[1-9]|1[0-2])$",
            description="For a single run: 2024-06, say.",
        )
    },
    default_args=wiring.task_defaults(),
    doc_md=__doc__,
)
def prereq_clickstream() -> None:
    # A teardown runs after a failure too, and does not turn the run green.
    month.expand(wiki=tasks.list_wikis()) >> tasks.request_rebuild().as_teardown()
    tasks.download_missing_months()


clickstream = prereq_clickstream()
