"""Grades the combined model's scores and paths on labelled collections, without Airflow or dbt.

    python benchmarks/paths.py COLLECTION_FOLDER... [--folds 2] [--no-curriculum]

With no folds the model gets no labels. Otherwise each fold hides every label of a fifth of the items.
Where every label is 1, all pairs are graded against their closure. A pair is on a path if edges lead along it.
"""

import argparse
import csv
import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score, precision_recall_fscore_support, roc_auc_score
from tabulate import tabulate

from prereq.core import lake
from prereq.core.pairs import Labels, Level
from prereq.core.reach import closure, holds
from prereq.core.settings.root import Settings
from prereq.ingest.collection.ingest import read_material
from prereq.learn.concepts.step import find_lessons, propose
from prereq.learn.models.combined.levels import fit
from prereq.learn.training.inputs import load_material
from prereq.learn.training.scoring import level_tables
from prereq.resolve.step import resolve
from prereq.serve.scores import look_up

ENDS = ["prerequisite", "dependent"]


@dataclass(frozen=True)
class Graded:
    """A collection's tables, and its labels by name."""

    name: str
    folder: Path
    level: Level
    items: list[str]
    labels: list[dict[str, str]]


def rows(file: Path) -> list[dict[str, str]]:
    csv.field_size_limit(1 << 30)
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines(keepends=True)))


def ingested(source: Path, work: Path) -> Path:
    sheets, read, made = (Path(tempfile.mkdtemp(dir=work)) for _ in range(3))
    shutil.copytree(source, sheets, ignore=shutil.ignore_patterns("*_labels.csv"), dirs_exist_ok=True)
    read_material("c", sheets, {}, {}, read)
    proposals = None if len(lake.read_table(read, "concepts")) else read
    if proposals:
        propose("c", read, Settings(), proposals)
    resolve("c", sheets, [], read, proposals, None, made)
    find_lessons("c", made, Settings(), made)
    return made


def read(source: Path, work: Path) -> Graded:
    level: Level = "concept" if (source / "concept_labels.csv").exists() else "resource"
    items = [row[level] for row in rows(source / f"{level}s.csv")]
    return Graded(source.name, ingested(source, work), level, items, rows(source / f"{level}_labels.csv"))


def numbered(listed: list[dict[str, str]], number: dict[str, int]) -> Labels:
    pairs = np.array([[number[row[end]] for end in ENDS] for row in listed], np.int64).reshape(-1, 2)
    return Labels(pairs, np.array([row.get("label", 1) for row in listed], np.int8), np.ones(len(listed), bool))


def truth(part: Graded, number: dict[str, int]) -> Labels:
    labels, items = numbered(part.labels, number), np.array([number[item] for item in part.items])
    if not labels.label.all():
        return labels
    pairs = items[np.argwhere(~np.eye(len(items), dtype=bool))]
    return Labels(pairs, holds(closure(labels, len(number)), pairs).astype(np.int8), np.ones(len(pairs), bool))


def build(folder: Path, level: Level, given: Labels, settings: Settings) -> list[dict[str, str]]:
    """Writes the scores as a run would, and gives the drafted edges."""
    evidence = load_material(folder)
    evidence = replace(evidence, labels={**evidence.labels, level: given}, wanted=(level,))
    made = list(level_tables({"combined": fit(evidence, settings)}, evidence, level, settings))
    for table in lake.TRAINED:
        with lake.appending(folder, table, "c") as append:
            for part in (part for kind, part in made if kind == table):
                append(part)
    shutil.copyfile(folder / "settled_labels.parquet", folder / "labels.parquet")  # no verdicts
    return [row for row in dict(made)["draft"].to_pylist() if row["is_chosen"]]


def answers(part: Graded, folds: int, salt: str, settings: Settings) -> Iterator[np.ndarray]:
    """For each fold, rows of truth, score and whether the pair is on a path."""
    names = np.array(load_material(part.folder).items[part.level].names, object)
    number = {name: place for place, name in enumerate(names)}
    labels, every = numbered(part.labels, number), truth(part, number)
    fold = np.array([int(hashlib.md5(f"{salt}{name}".encode()).hexdigest(), 16) % 5 for name in names])
    for hidden in [fold == k for k in range(folds)] or [fold >= 0]:
        given, asked = labels.where(~hidden[labels.pairs].any(axis=1)), every.where(hidden[every.pairs].any(axis=1))
        drafted = numbered(build(part.folder, part.level, given, settings), number)
        edges = np.vstack([drafted.pairs, given.pairs[given.label == 1]])
        paths = closure(Labels(edges, np.ones(len(edges), np.int8), np.ones(len(edges), bool)), len(names))
        scores = look_up(part.folder, part.level, None, dict(zip(ENDS, names[asked.pairs.T].tolist(), strict=True)))
        yield np.array([asked.label, scores, holds(paths, asked.pairs)])


def measures(label: np.ndarray, score: np.ndarray, on_path: np.ndarray) -> list[float]:
    path = precision_recall_fscore_support(label, on_path, average="binary", zero_division=0)
    return [average_precision_score(label, score), roc_auc_score(label, score), *path[:3]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collections", nargs="+", type=Path)
    parser.add_argument("--folds", type=int, default=0, choices=range(6), help="how many of the five")
    parser.add_argument("--salt", default="", help="draws other folds")
    parser.add_argument("--no-curriculum", action="store_true")
    args = parser.parse_args()
    settings = Settings.model_validate({"curriculum": {"enabled": not args.no_curriculum}})
    with tempfile.TemporaryDirectory() as scratch:
        parts = (read(source, Path(scratch)) for source in args.collections)
        table = [
            [one.name, *measures(*np.hstack(list(answers(one, args.folds, args.salt, settings))))] for one in parts
        ]
    table.append(["mean", *np.mean([row[1:] for row in table], axis=0)])
    print(tabulate(table, ["collection", "AP", "AUC", "path P", "path R", "path F1"], floatfmt=".3f"))


if __name__ == "__main__":
    main()
