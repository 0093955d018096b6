"""Spares a collection its training when little has changed: a few new resources, labels or corrections.

The earlier draft and scores stay. `models.behind` counts the edits that the models have yet to learn from.
"""

import logging
from pathlib import Path

import pyarrow as pa

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.training.changes import compared
from prereq.learn.training.inputs import load

_FEWEST_EDITS, _MOST_EDITS = 10, 100  # between these, as many may wait as `top_up` allows of the items

_KEPT = {
    "scores": "from renamed('earlier.scores')",
    "held_out": "from renamed('earlier.held_out')",
    "curriculum_reasons": "from renamed('earlier.curriculum_reasons')",
    "score_factors": """
        select factors.* replace (name as item)
        from earlier.score_factors as factors join kept on kept.level = factors.level and was = item
    """,
    "models": "select * replace (topped_up + {new} as topped_up, behind + {edits} as behind) from earlier.models",
}

log = logging.getLogger(__name__)


def is_behind(folder: Path) -> bool:
    """Whether a build's models have yet to be trained on some of its labels or corrections."""
    return any(row["behind"] for row in lake.read(folder, "models"))


def new_resources(earlier: Path, folder: Path, settings: Settings) -> list[str] | None:
    """Those that the `earlier` build lacks, or None where it takes training to bring that build up to date."""
    models = lake.read(earlier, "models")
    topped_up, behind = (max((row[column] for row in models), default=0) for column in ("topped_up", "behind"))
    with compared(earlier, folder) as changes:
        if changes.needs_training():
            return None
        new, edits = changes.new_resources(), changes.edits()
        resources, items = changes.count("from earlier.resources"), changes.count("from kept")
    allowed = min(max(settings.top_up * items, _FEWEST_EDITS), _MOST_EDITS) if settings.top_up else 0
    if behind + edits > allowed or (behind and not edits):
        return None
    if not new:
        return new
    from prereq.learn.training.candidates import scores_all  # slow to import

    few = topped_up + len(new) <= settings.top_up * (resources - topped_up)
    return new if few and not edits and not scores_all(resources) else None


def top_up(name: str, earlier: Path, new: list[str], folder: Path, settings: Settings, out: Path) -> None:
    """Write every table of `lake.TRAINED` into `out`."""
    log.info("%s: keeping its scores%s", name, f", and adding those of {len(new)} new resources" if new else "")
    with compared(earlier, folder) as changes:
        counts = {"new": len(new), "edits": changes.edits()}
        tables = {}
        for table, columns in lake.TRAINED.items():
            rows = changes.connection.sql(_KEPT.get(table, f"from earlier.{table}").format(**counts)).to_arrow_table()
            tables[table] = rows.select(list(columns)).cast(pa.schema(columns))
    if new:
        from prereq.learn.training import additions  # slow to import

        evidence = load(folder)[0]
        tables["scores"] = pa.concat_tables([tables["scores"], additions.scores(evidence, new, settings)])
        tables["draft"] = additions.redrafted(tables["draft"], tables["scores"], tables["models"], evidence, settings)
    for table, rows in tables.items():
        lake.write(out, table, name, rows)
