"""Brings the warehouse up to date with the sources: every night, after a clickstream backfill, or on demand."""

from typing import Any

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import Asset, AssetOrTimeSchedule, CronTriggerTimetable, chain, dag, task
from airflow.sdk.exceptions import AirflowFailException

from prereq.core.errors import UserError
from prereq.orchestration import wiring

GPU = {"pool": "gpu", "queue": "gpu"}


@task(trigger_rule="all_done")  # also after a batch died or none was needed, since a collection fails alone
def step(function: str, run: str | None = None, argument: Any = None) -> Any:
    try:
        return wiring.call(function, run, argument)
    except UserError as error:
        raise AirflowFailException(str(error)) from None  # a retry would not mend it


@task.short_circuit(trigger_rule="all_done")
def anything_changed(run: str | None) -> bool:
    return run is not None


@dag(
    schedule=AssetOrTimeSchedule(
        timetable=CronTriggerTimetable(wiring.schedule(), timezone="UTC"), assets=Asset("prereq_clickstream")
    ),
    max_active_runs=1,
    default_args=wiring.task_defaults(),
    doc_md=__doc__,
)
def prereq_nightly() -> None:
    run = step.override(task_id="survey")("survey.survey")

    def once(function: str) -> Any:
        return step.override(task_id=function.split(".")[1])(function, run)

    def in_batches(function: str, stage: str, **options: str) -> tuple[Any, Any]:
        name = function.split(".")[1]
        plan = step.override(task_id=f"plan_{name}")("batches.pending", run, stage)
        return plan, step.override(task_id=name, **options).partial(function=function, run=run).expand(argument=plan)

    changed, ingest = anything_changed(run), once("stages.ingest")
    chain(changed, *in_batches("files.load_dumps", "dumps", pool="dumps"), ingest)
    plan_decode, decode = in_batches("files.decode", "decoded")
    chain(changed, *in_batches("files.parse_books", "books"), plan_decode)
    chain(
        changed,
        *in_batches("files.read_captions", "captions"),
        *in_batches("files.transcribe", "heard", **GPU),
        plan_decode,
    )
    chain(
        decode,
        ingest,
        once("stages.derive"),
        *in_batches("training.train", "trained", **GPU),
        once("stages.build_marts"),
        once("finish.publish_release"),
    )
    # A run's state is that of its last tasks, so a failed survey needs one that is not skipped.
    run >> EmptyOperator(task_id="surveyed")


nightly = prereq_nightly()
