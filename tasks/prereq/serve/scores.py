"""Looks up the scores that the live release holds."""

import logging
from collections import defaultdict
from pathlib import Path

import duckdb
import pyarrow as pa

from prereq.core import lake, manifest
from prereq.core.errors import UserError
from prereq.core.home import Home
from prereq.core.lake_views import create_views
from prereq.schema.migration import current_tables
from prereq.text.names import NameIndex, match_key

COLUMNS = ("collection", "level", "prerequisite", "dependent")

# A review outranks every model. A pair that has no stored score is estimated from its items' factors.
_LOOKUP = """
    with chosen as (from scores where level = $level and model = $model),
    verdicts as (from labels where level = $level and is_reviewed),
    reverses as (select dependent as prerequisite, prerequisite as dependent, 0 as label from verdicts where label = 1),
    factors as (from score_factors where level = $level and model = $model)
    select if(prerequisite = dependent, 0, coalesce(
        verdicts.label,
        reverses.label,
        chosen.score,
        1 / (1 + exp(-list_dot_product(first.as_prerequisite, second.as_dependent))),
        $background::double
    ))
    from asked
    left join chosen using (prerequisite, dependent)
    left join verdicts using (prerequisite, dependent)
    left join reverses using (prerequisite, dependent)
    left join factors as first on first.item = asked.prerequisite
    left join factors as second on second.item = asked.dependent
    order by asked.place
"""

log = logging.getLogger(__name__)


def score_sheet(home: Home, sheet: Path, rows: list[tuple[int, dict[str, str]]], model: str | None) -> list[list[str]]:
    """The sheet's rows as they were typed, each with its score."""
    release = home.live_release()
    built = NameIndex(name for name, build in manifest.read(release).collections.items() if build.inputs)
    groups = defaultdict(list)
    levels = NameIndex(["concept", "resource"])
    for number, cells in rows:
        place = f"{sheet.name}: row {number}"
        collection = _find(built, cells["collection"], "collection", place)
        groups[collection, _find(levels, cells["level"], "level", place)].append((place, cells))

    for (collection, level), group in groups.items():
        folder = current_tables(release, collection)
        items = NameIndex((row[level] for row in lake.read(folder, f"{level}s", [level])), match_key)
        asked = {end: [_find(items, cells[end], level, place) for place, cells in group] for end in COLUMNS[2:]}
        for (_, cells), score in zip(group, look_up(folder, level, model, asked), strict=True):
            cells["score"] = f"{score:.6g}"
    return [[cells[column] for column in (*COLUMNS, "score")] for _, cells in rows]


def _find(names: NameIndex, text: str, kind: str, place: str) -> str:
    if (name := names.find(text)) is None:
        hint = "".join(f' Did you mean "{near}"?' for near in names.nearest(text))
        raise UserError(f'{place}: the live release has no {kind} "{text}".{hint}')
    return name


def look_up(folder: Path, level: str, model: str | None, asked: dict[str, list[str]]) -> list[float]:
    chosen = _choose(folder, level, model)
    with duckdb.connect() as connection:
        create_views(connection, [folder], only=["scores", "score_factors", "labels"])
        connection.register("asked", pa.table(asked | {"place": list(range(len(asked["dependent"])))}))
        values = {"level": level, "model": chosen["model"], "background": chosen["background"]}
        return [score for (score,) in connection.execute(_LOOKUP, values).fetchall()]


def _choose(folder: Path, level: str, model: str | None) -> lake.Row:
    models = {row["model"]: row for row in lake.read(folder, "models") if row["level"] == level}
    if model is None:
        return next(row for row in models.values() if row["is_default"])
    if model in models and models[model]["status"] == "trained":
        return models[model]
    why = models[model]["note"] if model in models else "It is not among `models` in prereq.toml."
    log.warning("Warning: %s has no %s model for %ss, so rules answers. %s", folder.name, model, level, why)
    return models["rules"]
