"""Holds back a build that looks like an accident, or whose model is clearly worse, unless the run accepts it."""

from pathlib import Path

from prereq.core import lake, manifest
from prereq.core.errors import RejectedError
from prereq.publish.releases.losses import losses
from prereq.publish.releases.regression import regression
from prereq.steps.build_marts import check_marts
from prereq.steps.collection import Collection
from prereq.steps.load_dumps import vanished_months
from prereq.steps.read_collection import Outcomes
from prereq.steps.run import Run
from prereq.steps.stages import advance

HELD_BACK = "It was held back."
_ACCEPT = "If that is meant, publish it with `prereq run --accept`, or trigger the DAG with `accept`."


def gate(run: Run) -> list[Collection]:
    """The collections that may go live."""
    passed = advance(check_marts(run), "gate", _key, _compare)
    for subject, loss in _missing(run).items():
        if not run.failures.reason(subject):
            with run.failures.attempt(subject):
                raise RejectedError(f"{HELD_BACK} {loss} {_ACCEPT}")
    return passed


def _key(one: Collection) -> object:
    run = one.run
    return [
        one.results["marts"].name,
        one.results["material"].name,
        run.live and run.live.id,
        run.accept,
        run.settings.releases,
    ]


def _compare(one: Collection, _out: Path) -> None:
    live, proposed = one.live_tables, one.results["marts"]
    if not live or one.run.accept:
        return
    known = {path for path, source in one.files.items() if source.path in one.last_build.rejected}
    if lost := losses(live, proposed, Outcomes.of(one).rejected, known):
        raise RejectedError(f"{HELD_BACK} Publishing would {' and '.join(lost)}. {_ACCEPT}")
    if worse := regression(live, proposed, one.run.settings.releases.max_auc_drop):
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
