"""The nightly DAG's tasks. A docstring is the task's documentation in the UI.

Each imports its step when it runs, because this module is read at every parse.
"""

from datetime import timedelta
from typing import Any

from airflow.sdk import Asset, task
from airflow.sdk.exceptions import AirflowSkipException

from prereq.orchestration import wiring
from prereq.orchestration.task_context import opened, surveyed, without_retry_for_user_errors
from prereq.steps.batches import batches

Batch = list[str]  # collections' names, or files' paths in the home

WAREHOUSE = Asset("prereq_warehouse")

_LONG: dict[str, Any] = {"execution_timeout": timedelta(hours=12)}
_LABEL = "{{ task.op_kwargs.batch | join(', ') | replace('sources/collections/', '') | truncate(200) }}"
_MAPPED: dict[str, Any] = _LONG | {"map_index_template": _LABEL}
_AFTER_ITS_LIST: dict[str, Any] = {"trigger_rule": "all_success"}
_GPU: dict[str, Any] = _MAPPED | {"pool": "gpu", "queue": "gpu"}


@task(**_LONG)
def survey(params: dict[str, bool] | None = None) -> str | None:
    """Digests the sources, and gives the id of the run, or nothing if the live release is up to date."""
    from prereq.steps.survey import survey

    with without_retry_for_user_errors():
        return survey(wiring.home(), accept=bool(params and params["accept"]), dag_run=wiring.dag_run_id())


@task.short_circuit
def anything_changed(run: str | None) -> bool:
    """Skips the rest on a quiet night, or if the survey failed."""
    return run is not None


@task.short_circuit(ignore_downstream_trigger_rules=False, **_LONG)
def any_new_files(run: str) -> bool:
    """Skips the reading of dumps, books and recordings when only sheets have changed.

    Clear this task, with Downstream on, to take any mend into the run. Finished work is not redone.
    """
    from prereq.steps.new_files import any_new_files

    with surveyed(run) as current:
        return any_new_files(current)


@task
def list_dumps(run: str) -> list[Batch]:
    """The clickstream dumps that are not loaded yet."""
    from prereq.steps.load_dumps import plan_dumps

    with surveyed(run) as current:
        return batches(plan_dumps(current))


@task(pool="dumps", **_MAPPED, **_AFTER_ITS_LIST)
def load_dumps(run: str, batch: Batch) -> None:
    """Loads dumps into Parquet and checks them. One that is rejected is a warning."""
    from prereq.steps.load_dumps import load_dumps

    with surveyed(run, files=batch) as current:
        load_dumps(current, batch)


@task
def list_books(run: str) -> list[Batch]:
    """The PDFs that are not parsed yet."""
    from prereq.steps.parse_books import pending_books

    with surveyed(run) as current:
        return batches(pending_books(current), smallest=8)


@task(**_MAPPED, **_AFTER_ITS_LIST)
def parse_books(run: str, batch: Batch) -> None:
    """Cuts PDFs into sections. One that is rejected is a warning."""
    from prereq.steps.parse_books import parse_books

    with surveyed(run, files=batch) as current:
        parse_books(current, batch)


@task
def list_scans(run: str) -> list[Batch]:
    """The PDFs that have pages without text."""
    from prereq.steps.parse_books import pending_scans

    with surveyed(run) as current:
        return batches(pending_scans(current))


@task(**_GPU, **_AFTER_ITS_LIST)
def recognise_scans(run: str, batch: Batch) -> None:
    """Reads scanned pages by OCR. A retry resumes at the page where it stopped."""
    from prereq.steps.parse_books import recognise_scans

    with surveyed(run, files=batch) as current:
        recognise_scans(current, batch)


@task
def list_captions(run: str) -> list[Batch]:
    """The recordings whose captions are not read yet."""
    from prereq.steps.transcribe import pending_captions

    with surveyed(run) as current:
        return batches(pending_captions(current), smallest=2000)


@task(**_MAPPED, **_AFTER_ITS_LIST)
def read_captions(run: str, batch: Batch) -> None:
    """Reads caption files, whose recordings then need no speech recognition."""
    from prereq.steps.transcribe import read_captions

    with surveyed(run, files=batch) as current:
        read_captions(current, batch)


@task(**_LONG)
def list_recordings(run: str) -> list[Batch]:
    """The recordings that have neither captions nor a transcript yet."""
    from prereq.steps.transcribe import pending_recordings

    with surveyed(run) as current:
        return batches(pending_recordings(current), smallest=4)


@task(**_GPU, **_AFTER_ITS_LIST)
def transcribe(run: str, batch: Batch) -> None:
    """Speech recognition. A retry resumes at the recording where it stopped."""
    from prereq.steps.transcribe import transcribe

    with surveyed(run, files=batch) as current:
        transcribe(current, batch)


@task
def list_undecoded(run: str) -> list[Batch]:
    """The recordings whose wav2vec2 output is not decoded yet. With Whisper there are none."""
    from prereq.steps.transcribe import pending_decodings

    with surveyed(run) as current:
        return batches(pending_decodings(current), smallest=16)


@task(**_MAPPED, **_AFTER_ITS_LIST)
def decode(run: str, batch: Batch) -> None:
    """wav2vec2's beam search, with a language model of the collection's own texts."""
    from prereq.steps.transcribe import decode

    with surveyed(run, files=batch) as current:
        decode(current, batch)


@task
def list_collections(run: str) -> list[Batch]:
    """The collections that have changed."""
    with surveyed(run) as current:
        return batches(list(current.changed), most=8)


@task(**_MAPPED)
def read_collection(run: str, batch: Batch) -> None:
    """Reads a collection's sheets, joins its books and transcripts, and proposes concepts if it names none."""
    from prereq.steps.read_collection import read_collection

    with surveyed(run, collections=batch) as current:
        read_collection(current)


@task(pool="language_model", **_LONG)
def ask_language_model(run: str) -> None:
    """Has a language model write the graph, or uses its pasted replies. What is unanswered is a warning."""
    from prereq.steps.ask_language_model import ask_language_model

    with opened(run) as current:
        ask_language_model(current)


@task(**_LONG)
def apply_reviews(run: str) -> None:
    """Lays corrections and verdicts over each collection, and gives its items their lasting ids."""
    from prereq.steps.apply_reviews import apply_reviews

    with surveyed(run) as current:
        apply_reviews(current)


@task(**_LONG)
def check_ingest(run: str) -> None:
    """Runs the suite `ingest`."""
    from prereq.steps.check import check_ingest

    with opened(run) as current:
        check_ingest(current)


@task(**_LONG)
def derive_labels(run: str) -> None:
    """Links concepts to Wikipedia's articles, then builds the labels, splits and click features with dbt."""
    from prereq.steps.derive_labels import derive_labels

    with opened(run) as current:
        derive_labels(current)


@task(**_LONG)
def check_labels(run: str) -> None:
    """Runs the suite `labels`."""
    from prereq.steps.check import check_labels

    with opened(run) as current:
        check_labels(current)


@task(**_GPU)
def extract_features(run: str, batch: Batch) -> None:
    """Computes a collection's text vectors, places its videos in chapters, and finds each concept's lessons."""
    from prereq.steps.extract_features import extract_features

    with opened(run, collections=batch) as current:
        extract_features(current)


@task(**_GPU)
def train(run: str, batch: Batch) -> None:
    """Trains and grades a collection's models, and scores its pairs."""
    from prereq.steps.train import train

    with opened(run, collections=batch) as current:
        train(current)


@task(**_LONG)
def check_scores(run: str) -> None:
    """Runs the suite `scores`."""
    from prereq.steps.check import check_scores

    with opened(run) as current:
        check_scores(current)


@task(**_LONG)
def build_marts(run: str) -> None:
    """Chooses each collection's edges and indexes its texts, then builds the published tables with dbt."""
    from prereq.steps.build_marts import build_marts

    with opened(run) as current:
        build_marts(current)


@task(**_LONG)
def check_marts(run: str) -> None:
    """Runs the suite `marts`."""
    from prereq.steps.check import check_marts

    with opened(run) as current:
        check_marts(current)


@task(**_LONG)
def gate(run: str) -> None:
    """Holds back a likely accident or a clearly worse model. The parameter `accept` lets it through."""
    from prereq.steps.gate import gate

    with opened(run) as current:
        gate(current)


@task(outlets=[WAREHOUSE], **_LONG)
def publish_release(run: str) -> None:
    """Makes a release live. A collection that failed or was held back keeps its last good tables in it."""
    from prereq.steps.publish_release import publish_release

    with opened(run) as current:
        is_published = publish_release(current)
    if not is_published:
        raise AirflowSkipException("The live release already says all this.")
