"""Reads a collection's tables as arrays. Everything is sorted by name, so the order of rows cannot matter."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from prereq.core import lake
from prereq.core.pairs import LEVELS, NO_LABELS, Labels, Level, Pairs
from prereq.learn.models.evidence import Clicks, Coverings, Evidence, Items, ranks

_PAIR = ("prerequisite", "dependent")


@dataclass(frozen=True)
class Splits:
    """Where dbt put one level's labels and items."""

    is_test: NDArray[np.bool_]  # per label
    fold: NDArray[np.int64]  # per label
    item_fold: NDArray[np.int64]  # per item; -1 for none


def load(folder: Path) -> tuple[Evidence, dict[Level, Splits]]:
    material = load_material(folder)
    items = dict(material.items) | {"resource": _placed(material.items["resource"], lake.read(folder, "placements"))}
    every_label, item_folds = lake.read_table(folder, "labels"), lake.read(folder, "item_folds")
    labels, splits = {}, {}
    for level in LEVELS:
        rows = every_label.filter(
            (pc.field("level") == level)
            & (pc.field("origin") != "implied")
            & (pc.field("prerequisite") != pc.field("dependent"))
        )
        labels[level], rows = _labels(rows, dict.fromkeys(_PAIR, items[level]))
        fold_of = {row["item"]: row["fold"] for row in item_folds if row["level"] == level}
        splits[level] = Splits(
            is_test=rows["split"].to_numpy() == "test",
            fold=rows["fold"].to_numpy().astype(np.int64),
            item_fold=np.array([fold_of.get(name, -1) for name in items[level].names], np.int64),
        )
    containment, _ = _labels(lake.read_table(folder, "containment"), {level: items[level] for level in LEVELS[::-1]})
    clicks = _clicks(folder, items["concept"])
    approved = np.flatnonzero(
        np.isin(items["concept"].names, [row["concept"] for row in lake.read(folder, "approvals")])
    )
    labelled = replace(material, items=items, labels=labels, containment=containment, clicks=clicks, approved=approved)
    return labelled, splits


def load_material(folder: Path) -> Evidence:
    """The items and their lessons, with no label of any kind."""
    items = load_items(folder)
    pairs, rows = _numbered(lake.read_table(folder, "coverings"), {level: items[level] for level in LEVELS[::-1]})
    mentions, teaches, offset = (rows[column].fill_null(0).to_numpy() for column in ("mentions", "teaches", "offset"))
    coverings = Coverings(pairs, mentions, teaches, rows["rank"].cast(pa.float64()).to_numpy(), offset)
    origin = {row["concept"]: row["origin"] for row in lake.read(folder, "concepts", ["concept", "origin"])}
    described = zip(items["concept"].names, items["concept"].texts, strict=True)
    added = np.flatnonzero([origin[name] == "added" and not text for name, text in described])
    return Evidence(items, dict.fromkeys(LEVELS, NO_LABELS), NO_LABELS, coverings=coverings, added=added)


def load_items(folder: Path) -> dict[Level, Items]:
    return {"concept": _concepts(folder), "resource": _resources(folder)}


def _concepts(folder: Path) -> Items:
    rows = sorted(lake.read(folder, "concepts"), key=lambda row: row["concept"])
    return Items(
        names=[row["concept"] for row in rows],
        titles=[row["concept"].replace("_", " ") for row in rows],
        texts=[row["description"] or "" for row in rows],
        aliases=[sorted(row["aliases"] or []) for row in rows],
        taxonomy=[("",) * len(lake.TAXONOMY)] * len(rows),
        series=np.full(len(rows), -1, np.int64),
        position=np.full(len(rows), np.nan),
        confidence=np.array([row["confidence"] or 1.0 for row in rows]),
    )


def _resources(folder: Path) -> Items:
    rows = sorted(lake.read_table(folder, "resources").to_pylist(), key=lambda row: row["resource"])
    # Resources that have a position and name no series are one course.
    series = [row["series"] or (None if row["position"] is None else "") for row in rows]
    read = sorted((row["reading_order"] or 0, name) for row, name in zip(rows, series, strict=True) if name is not None)
    number = {name: place for place, name in enumerate(dict.fromkeys(name for _, name in read))}
    numbers = np.array([-1 if name is None else number[name] for name in series], np.int64)
    return Items(
        names=[row["resource"] for row in rows],
        titles=[row["title"] or row["resource"] for row in rows],
        texts=[row["text"] or "" for row in rows],
        aliases=[[] for _ in rows],
        taxonomy=[tuple(row[rank] or "" for rank in lake.TAXONOMY) for row in rows],
        series=numbers,
        position=ranks(numbers, np.array([row["position"] for row in rows], np.float64)),
        stage=np.array([row["stage"] for row in rows], np.float64),
    )


def _placed(resources: Items, placements: list[lake.Row]) -> Items:
    place = {row["resource"]: row for row in placements}
    taxonomy = [
        tuple(own or place.get(name, {}).get(rank) or "" for rank, own in zip(lake.TAXONOMY, given, strict=True))
        for name, given in zip(resources.names, resources.taxonomy, strict=True)
    ]
    return replace(resources, taxonomy=taxonomy)


def _numbered(rows: pa.Table, ends: Mapping[str, Items]) -> tuple[Pairs, pa.Table]:
    """The pairs whose ends are both listed, in order, and their rows."""
    places = [
        pc.index_in(rows[end].cast(pa.string()), pa.array(items.names, pa.string())) for end, items in ends.items()
    ]
    pairs = np.column_stack([place.fill_null(-1).to_numpy() for place in places]).astype(np.int64)
    order = np.lexsort(pairs.T[::-1])
    order = order[(pairs[order] >= 0).all(axis=1)]
    return pairs[order], rows.take(order)


def _labels(rows: pa.Table, ends: Mapping[str, Items]) -> tuple[Labels, pa.Table]:
    pairs, rows = _numbered(rows.sort_by("label"), ends)
    return Labels(pairs, rows["label"].to_numpy().astype(np.int8), rows["origin"].to_numpy() == "given"), rows


def _clicks(folder: Path, concepts: Items) -> Clicks | None:
    pairs, rows = _numbered(lake.read_table(folder, "click_features"), dict.fromkeys(_PAIR, concepts))
    if not len(pairs):
        return None
    columns = [
        column for column in rows.column_names if column not in ("collection", *_PAIR) and not column.endswith("_id")
    ]
    values = np.column_stack([rows[column].cast(pa.float64(), safe=False).to_numpy() for column in columns])
    linked = {row["concept"] for row in lake.read(folder, "concept_articles") if row["article"] is not None}
    return Clicks(pairs, values, columns, np.array([name in linked for name in concepts.names], bool))
