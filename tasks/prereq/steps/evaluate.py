"""Cross-validates the live release's collections, and publishes the figures beside the nightly ones."""

import logging
from collections.abc import Sequence
from pathlib import Path

from tabulate import tabulate

from prereq.core import lake, manifest
from prereq.core.errors import UserError
from prereq.core.files import link_files, scratch
from prereq.core.home import Home
from prereq.core.settings.root import Settings
from prereq.learn.training.evaluate import evaluate
from prereq.publish.releases import switch
from prereq.publish.releases.publish import publish
from prereq.schema.migration import current_tables

_SHOWN = ["level", "holdout", "model", "pairs", "accuracy", "f1", "auc", "auc_spread", "ap", "ap_spread"]

log = logging.getLogger(__name__)


def evaluate_live(home: Home, names: Sequence[str], models: Sequence[str]) -> str:
    release = home.live_release()
    contents = manifest.read(release)
    built = [name for name, build in contents.collections.items() if build.inputs]
    if unknown := set(names) - set(built):
        raise UserError(f"The live release has no collection {min(unknown)}. It has: {', '.join(built)}.")
    settings = Settings.model_validate(contents.settings)
    figures = {}
    with scratch(home.releases) as work:
        for name in names or built:
            link_files(current_tables(release, name), work / name)
            figures[name] = evaluate(name, work / name, settings, models or None)
            _amend(work / name, name, figures[name])
        with switch.lock(home):
            # Publishing on top of a rollback, or of a newer run, would undo it.
            if home.live_release() == release == manifest.release_folders(home)[-1]:
                # The graph is the same, so a rollback skips this release too.
                publish(home, contents, {name: work / name for name in figures}, contents.previous)
            else:
                log.warning("The figures are not published, because the release was replaced or rolled back to.")
    table = [[name, *(row[column] for column in _SHOWN)] for name, rows in figures.items() for row in rows]
    return tabulate(table, ["collection", *_SHOWN], floatfmt=".3f")


def _amend(out: Path, name: str, rows: list[lake.Row]) -> None:
    """`rows` replace earlier cross-validations of their models."""
    redone = {row["model"] for row in rows}
    kept = [row for row in lake.read(out, "metrics") if row["folds"] == 1 or row["model"] not in redone]
    (out / "metrics.parquet").unlink()  # it is shared with the live release
    lake.write(out, "metrics", name, kept + rows)
