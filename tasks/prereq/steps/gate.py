"""Holds back a build that looks like an accident, or whose model is clearly worse, unless the run accepts it."""

from pathlib import Path

from prereq.core import lake, manifest
from prereq.core.errors import RejectedError
from prereq.publish.releases.losses import losses
from prereq.publish.releases.regression import regression
from prereq.steps.collection import Collection, passed
from prereq.steps.load_dumps import vanished_months
from prereq.steps.read_collection import Outcomes
from prereq.steps.results import advance
from prereq.steps.run import Run

HELD_BACK = "It was held back."
_ACCEPT = "If that is meant, publish it with `prereq run --accept`, or trigger the DAG with `accept`."


def gate(run: Run) -> None:
    advance(passed(run, "checks.marts"), "gate", _key, _compare)
    for subject, loss in _missing(run).items():
        if not run.failures.reason(subject):
            with run.failures.attempt(subject):
                raise RejectedError(f"{HELD_BACK} {loss} {_ACCEPT}")


def _key(collection: Collection) -> object:
    run = collection.run
    return [
        collection.results["marts"].name,
        collection.results["material"].name,
        run.live and run.live.id,
        run.accept,
        run.settings.releases,
    ]


def _compare(collection: Collection, _out: Path) -> None:
    live, proposed = collection.live_tables, collection.results["marts"]
    if not live or collection.run.accept:
        return
    known = {path for path, source in collection.files.items() if source.path in collection.last_build.rejected}
    if lost := losses(live, proposed, Outcomes.read(collection.results["material"]).rejected, known):
        raise RejectedError(f"{HELD_BACK} Publishing would {' and '.join(lost)}. {_ACCEPT}")
    if worse := regression(live, proposed, collection.run.settings.releases.max_auc_drop):
        raise RejectedError(f"{HELD_BACK} {worse} {_ACCEPT}")


def _missing(run: Run) -> dict[str, str]:
    """A disk that is not mounted looks just like sources that were deleted."""
    if not run.live or run.accept:
        return {}
    missing = {}
    for name, build in run.live.collections.items():
        if build.inputs and name not in run.collection_files:
            tables = manifest.collection_folder(run.home.releases / run.live.id, name)
            sizes = [len(lake.read_table(tables, t, ["collection"])) for t in ("concepts", "resources", "edges")]
            missing[name] = (
                "Its folder is missing or empty. Publishing would lose {:,} concepts, {:,} resources and {:,} edges."
            ).format(*sizes)
    for month in vanished_months(run):
        missing[month.path] = f"The file is missing. Publishing would lose the clicks of {month.wiki} {month.month}."
    return missing
