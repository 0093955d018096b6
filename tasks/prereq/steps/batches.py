"""Splits the work that a stage still has to do into batches, a task for each."""

from typing import Any

from prereq.ingest.clickstream import months
from prereq.steps.collection import changed, needing
from prereq.steps.run import Run

# Airflow maps over at most 1,024 things, and a task takes seconds to start.
_MOST_BATCHES = 32
_SMALLEST_BATCH = {"dumps": 1, "books": 4, "captions": 500, "heard": 4, "decoded": 16, "trained": 1}


def pending(run: Run, stage: str) -> list[list[Any]]:
    work = _missing(run, stage)
    size = max(_SMALLEST_BATCH[stage], -(-len(work) // _MOST_BATCHES))
    return [work[start : start + size] for start in range(0, len(work), size)]


def _missing(run: Run, stage: str) -> list[Any]:
    if stage == "dumps":
        return [source.path for source in run.dumps if not (source.fault or months.folder(run.home, source).exists())]
    if stage == "trained":
        return [collection.name for collection in needing(run, stage)]
    files = []
    for collection in changed(run):
        with run.isolated(collection.name):
            results = getattr(collection.media, stage)
            files += [[collection.name, path] for path, folder in results.items() if not folder.exists()]
    return files
