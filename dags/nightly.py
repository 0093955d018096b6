"""Brings the warehouse up to date with the sources: every night, after a clickstream backfill, or on demand.

**A collection fails alone.** The task that failed is red, and the last line of its log gives the collection, file, row
and cause. The others still go live. Mend the cause, then **Clear** the task that the log names, with Downstream on.

A change that looks like an accident is held back at `publish.gate`. To publish it, trigger a run with `accept`.
"""

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import Asset, AssetOrTimeSchedule, CronTriggerTimetable, Param, TaskGroup, chain, dag

from prereq.orchestration import tasks, wiring


@dag(
    schedule=AssetOrTimeSchedule(
        timetable=CronTriggerTimetable(wiring.schedule(), timezone="UTC"), assets=Asset("prereq_clickstream")
    ),
    params={"accept": Param(False, type="boolean", description="Publish what was held back as a likely accident.")},
    max_active_runs=1,
    default_args=wiring.task_defaults() | {"trigger_rule": "all_done"},  # since a collection fails alone
    doc_md=__doc__,
)
def prereq_nightly() -> None:
    run = tasks.survey()
    started = tasks.anything_changed(run)

    with TaskGroup("ingest", tooltip="From files to tables"):
        new = started >> tasks.any_new_files(run)
        dumps = tasks.load_dumps.partial(run=run).expand(batch=new >> tasks.list_dumps(run))
        books = tasks.parse_books.partial(run=run).expand(batch=new >> tasks.list_books(run))
        scans = tasks.recognise_scans.partial(run=run).expand(batch=[new, books] >> tasks.list_scans(run))
        captions = tasks.read_captions.partial(run=run).expand(batch=new >> tasks.list_captions(run))
        speech = tasks.transcribe.partial(run=run).expand(batch=[new, captions] >> tasks.list_recordings(run))
        undecoded = [new, scans, speech] >> tasks.list_undecoded(run)
        decoded = tasks.decode.partial(run=run).expand(batch=undecoded)
        new >> decoded  # skipped with the lists, or `prereq run` would sleep for a second before it goes on
        # A mapped task is done as soon as any task before it fails, so it does not stand for the others.
        collections = [undecoded, decoded] >> tasks.list_collections(run)
        read = tasks.read_collection.partial(run=run).expand(batch=collections)
        reviewed = read >> tasks.ask_language_model(run) >> tasks.apply_reviews(run)
    with TaskGroup("check", tooltip="Great Expectations, on what was ingested"):
        checked = tasks.check_ingest(run)
    with TaskGroup("dbt", tooltip="Labels, splits and click features"):
        derived = [tasks.derive_labels(run), tasks.check_labels(run)]
    with TaskGroup("features", tooltip="Text vectors and lessons"):
        features = tasks.extract_features.partial(run=run).expand(batch=collections)
    with TaskGroup("train", tooltip="The models and their scores"):
        trained = [tasks.train.partial(run=run).expand(batch=collections), tasks.check_scores(run)]
    with TaskGroup("marts", tooltip="The graph and the published tables"):
        marts = [tasks.build_marts(run), tasks.check_marts(run)]
    with TaskGroup("publish", tooltip="The gate and the release"):
        published = [tasks.gate(run), tasks.publish_release(run)]

    steps = [reviewed, checked, *derived, features, *trained, *marts, *published]
    chain(*steps)
    dumps >> derived[0]

    # A run's state is that of its last tasks, so these fail when any task before them has.
    run >> EmptyOperator(task_id="surveyed", trigger_rule="all_success", doc_md="Fails the run if the survey failed.")
    watcher = EmptyOperator(
        task_id="all_succeeded", trigger_rule="none_failed", doc_md="Fails the run if any task did."
    )
    # A short circuit would skip the watcher too.
    watcher << [task for task in watcher.dag.tasks if task.task_group.group_id and task is not new.operator]


nightly = prereq_nightly()
