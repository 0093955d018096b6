"""Grades the combined model's scores and paths on labelled collections, without Airflow or dbt.

    python benchmarks/paths.py COLLECTION_FOLDER... [--folds 2] [--curriculum off] [--join]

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
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from prereq.learn.graph.step import draw
from sklearn.metrics import average_precision_score, precision_recall_fscore_support, roc_auc_score
from tabulate import tabulate

from prereq.core import lake
from prereq.core.pairs import Labels, Level
from prereq.core.reach import adjacency, closure, holds, pairs_of
from prereq.core.settings.root import Settings
from prereq.ingest.collection.ingest import read_material
from prereq.learn.concepts.step import find_lessons, propose
from prereq.learn.curriculum.graph import Curriculum, curriculum
from prereq.learn.models.combined import material
from prereq.learn.models.combined.levels import fit
from prereq.learn.training.inputs import load_material
from prereq.learn.training.scoring import level_tables
from prereq.resolve.step import resolve
from prereq.serve.scores import look_up

ENDS = ["prerequisite", "dependent"]
OWN_SUBJECT = 0.03  # a subject is the collection's own if it has the best match of this share of the items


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


def alone(source: Path, work: Path) -> Graded:
    level: Level = "concept" if (source / "concept_labels.csv").exists() else "resource"
    items = [row[level] for row in rows(source / f"{level}s.csv")]
    return Graded(source.name, ingested(source, work), level, items, rows(source / f"{level}_labels.csv"))


def joined(sources: list[Path], work: Path) -> list[Graded]:
    """One list of all their concepts. A name that several have is one concept."""
    concepts = {
        row["concept"]: row.get("description", "") for source in sources for row in rows(source / "concepts.csv")
    }
    (sheets := work / "joined").mkdir()
    with (sheets / "concepts.csv").open("w", encoding="utf-8") as file:
        csv.writer(file).writerows([("concept", "description"), *concepts.items()])
    folder = ingested(sheets, work)
    print(f"{len(concepts)} concepts")
    return [
        Graded(
            at.name,
            folder,
            "concept",
            [row["concept"] for row in rows(at / "concepts.csv")],
            rows(at / "concept_labels.csv"),
        )
        for at in sources
    ]


def numbered(listed: list[dict[str, str]], number: dict[str, int]) -> Labels:
    pairs = np.array([[number[row[end]] for end in ENDS] for row in listed], np.int64).reshape(-1, 2)
    return Labels(pairs, np.array([row.get("label", 1) for row in listed], np.int8), np.ones(len(listed), bool))


def truth(part: Graded, number: dict[str, int]) -> Labels:
    labels, items = numbered(part.labels, number), np.array([number[item] for item in part.items])
    if not labels.label.all():
        return labels
    pairs = items[np.argwhere(~np.eye(len(items), dtype=bool))]
    return Labels(pairs, holds(closure(labels, len(number)), pairs).astype(np.int8), np.ones(len(pairs), bool))


def without_own_subjects(part: Graded, settings: Settings) -> Curriculum:
    whole, prior = curriculum(settings.embedding), material.prior_of(load_material(part.folder), part.level, settings)
    subjects = np.array([entry.subject for entry in whole.entries])
    matched, count = np.unique(subjects[prior.ancestry.matches.sharp.argmax(axis=1)], return_counts=True)
    kept = ~np.isin(subjects[whole.owner], matched[count >= OWN_SUBJECT * count.sum()])
    return replace(whole, spellings=whole.spellings[kept], owner=whole.owner[kept])


def build(folder: Path, level: Level, given: Labels, settings: Settings) -> None:
    """Scores and edges, as a run would write them."""
    evidence = load_material(folder)
    evidence = replace(evidence, labels={**evidence.labels, level: given}, wanted=(level,))
    made = list(level_tables({"combined": fit(evidence, settings)}, evidence, level, settings))
    for table in lake.TRAINED:
        with lake.appending(folder, table, "c") as append:
            for part in (part for kind, part in made if kind == table):
                append(part)
    names = pa.array(evidence.items[level].names)
    implied = pairs_of(closure(given, len(names)) > adjacency(given.pairs, len(names)))
    pairs, is_given = np.vstack([given.pairs, implied]), np.arange(len(given.pairs) + len(implied)) < len(given.pairs)
    columns = {end: names.take(column) for end, column in zip(ENDS, pairs.T, strict=True)} | {
        "level": pa.repeat(level, len(pairs)),
        "label": np.append(given.label, np.ones(len(implied), np.int8)),
        "origin": np.where(is_given, "given", "implied"),
        "is_reviewed": np.zeros(len(pairs), bool),
    }
    pq.write_table(pa.table(columns), folder / "labels.parquet")
    draw("c", folder, settings.edges, folder)


def answers(parts: list[Graded], folds: int, salt: str, settings: Settings) -> Iterator[tuple[str, np.ndarray]]:
    """For each part of one collection and each fold, rows of truth, score and whether the pair is on a path."""
    folder, level = parts[0].folder, parts[0].level
    names = np.array(load_material(folder).items[level].names, object)
    number = {name: place for place, name in enumerate(names)}
    labels = numbered(list({tuple(row[end] for end in ENDS): row for p in parts for row in p.labels}.values()), number)
    if (
        len(parts) > 1
    ):  # a list of 1s and a sample of 0s and 1s are different kinds of labels, which one sheet cannot mix
        labels = labels.where(labels.label == 1)
    fold = np.array([int(hashlib.md5(f"{salt}{name}".encode()).hexdigest(), 16) % 5 for name in names])
    for hidden in [fold == k for k in range(folds)] or [fold >= 0]:
        build(folder, level, labels.where(~hidden[labels.pairs].any(axis=1)), settings)
        paths = closure(
            numbered([row for row in lake.read(folder, "edges") if row["level"] == level], number), len(names)
        )
        for part in parts:
            asked = truth(part, number)
            asked = asked.where(hidden[asked.pairs].any(axis=1))
            scores = look_up(folder, level, None, dict(zip(ENDS, names[asked.pairs.T].tolist(), strict=True)))
            yield part.name, np.array([asked.label, scores, holds(paths, asked.pairs)])


def measures(label: np.ndarray, score: np.ndarray, on_path: np.ndarray) -> list[float]:
    path = precision_recall_fscore_support(label, on_path, average="binary", zero_division=0)
    return [average_precision_score(label, score), roc_auc_score(label, score), *path[:3]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collections", nargs="+", type=Path)
    parser.add_argument("--folds", type=int, default=0, choices=range(6), help="how many of the five")
    parser.add_argument("--salt", default="", help="draws other folds")
    parser.add_argument("--curriculum", choices=["on", "off", "other-subjects"], default="on")
    parser.add_argument("--join", action="store_true", help="make one collection of their concepts")
    args = parser.parse_args()
    settings = Settings.model_validate({"curriculum": {"enabled": args.curriculum != "off"}})
    found: dict[str, list[np.ndarray]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for parts in [joined(args.collections, work)] if args.join else ([alone(at, work)] for at in args.collections):
            other = without_own_subjects(parts[0], settings) if args.curriculum == "other-subjects" else None
            with patch.object(material, "curriculum", return_value=other or curriculum(settings.embedding)):
                for name, answer in answers(parts, args.folds, args.salt, settings):
                    found.setdefault(name, []).append(answer)
    table = [[name, *measures(*np.hstack(each))] for name, each in found.items()]
    table.append(["mean", *np.mean([row[1:] for row in table], axis=0)])
    print(tabulate(table, ["collection", "AP", "AUC", "path P", "path R", "path F1"], floatfmt=".3f"))


if __name__ == "__main__":
    main()
