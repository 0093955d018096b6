"""Spares a collection its training when the models have nothing new to learn, as when it gains only a few videos.

The earlier scores stay. New resources are scored by models fitted on the part of the catalogue that bears on them.
"""

import logging
from dataclasses import replace
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from prereq.core import lake
from prereq.core.lake_views import create_views
from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Coverings, Evidence, Fitted
from prereq.learn.training import candidates, tables
from prereq.learn.training.fitting import Calibrated, fit, with_rules
from prereq.learn.training.inputs import TABLES, load

Numbers = NDArray[np.int64]

log = logging.getLogger(__name__)


def new_resources(earlier: Path, folder: Path, settings: Settings) -> list[str] | None:
    """Those that the `earlier` build lacks, or None where more has changed than a top-up can cover."""
    with duckdb.connect() as connection:
        create_views(connection, [earlier], "earlier", only=[*TABLES, "models"])
        create_views(connection, [folder], "later", only=TABLES)

        def loses(table: str, one: str, other: str) -> bool:
            columns = ", ".join(connection.table(f"later.{table}").columns)
            lost = f"select {columns} from {one}.{table} except select {columns} from {other}.{table} limit 1"
            return bool(connection.execute(lost).fetchall())

        if any(loses(table, "later", "earlier") for table in TABLES if table != "resources"):
            return None
        if any(loses(table, "earlier", "later") for table in TABLES):
            return None
        new = connection.execute("select resource from later.resources anti join earlier.resources using (resource)")
        names = [name for (name,) in new.fetchall()]
        sizes = "select count(*), (select coalesce(max(topped_up), 0) from earlier.models) from earlier.resources"
        ((size, topped_up),) = connection.execute(sizes).fetchall()
    few = topped_up + len(names) <= settings.top_up * (size - topped_up)
    return names if not names or (few and not candidates.scores_all(size)) else None


def top_up(name: str, earlier: Path, new: list[str], folder: Path, settings: Settings, out: Path) -> None:
    """Write every table of `lake.TRAINED` into `out`."""
    log.info("%s: keeping its scores%s", name, f", and adding those of {len(new)} new resources" if new else "")
    made = {table: lake.read_table(earlier, table, list(columns)) for table, columns in lake.TRAINED.items()}
    if new:
        evidence, _ = load(folder)
        numbers = np.flatnonzero(np.isin(np.array(evidence.items["resource"].names, object), new))
        made["scores"] = pa.concat_tables([made["scores"], scores(evidence, numbers, settings)])
        models = [row | {"topped_up": row["topped_up"] + len(new)} for row in made["models"].to_pylist()]
        made["models"] = pa.Table.from_pylist(models, made["models"].schema)
    for table, rows in made.items():
        lake.write(out, table, name, rows)


def scores(evidence: Evidence, new: Numbers, settings: Settings) -> pa.Table:
    """The rows of `scores` for the new resources' candidates."""
    pairs = candidates.of_resources(evidence, new, settings)
    labelled = [evidence.labels["resource"].pairs.ravel(), evidence.containment.pairs[:, 0]]
    chosen = np.unique(np.concatenate([pairs.ravel(), *labelled]))
    part, pairs = _narrowed(evidence, chosen), np.searchsorted(chosen, pairs)
    scored = []
    for model in with_rules(settings.models):
        if isinstance(fitted := fit(model, part, settings)["resource"], Fitted):
            calibrated = Calibrated(fitted, part.labels["resource"], len(chosen))
            scored.append(tables.scores(model, calibrated, part, "resource", pairs))
    return pa.concat_tables(scored)


def _narrowed(evidence: Evidence, chosen: Numbers) -> Evidence:
    """Only the chosen resources, which are in order and include every labelled one."""
    labels, held = evidence.labels["resource"], evidence.containment
    held_pairs = np.column_stack([np.searchsorted(chosen, held.pairs[:, 0]), held.pairs[:, 1]])
    covered = evidence.coverings
    kept = np.isin(covered.pairs[:, 0], chosen)
    covered_pairs = np.column_stack([np.searchsorted(chosen, covered.pairs[kept, 0]), covered.pairs[kept, 1]])
    return replace(
        evidence,
        coverings=Coverings(covered_pairs, covered.mentions[kept], covered.teaches[kept]),
        items={**evidence.items, "resource": evidence.items["resource"].take(chosen)},
        labels={**evidence.labels, "resource": replace(labels, pairs=np.searchsorted(chosen, labels.pairs))},
        containment=replace(held, pairs=held_pairs),
        wanted=("resource",),
    )
