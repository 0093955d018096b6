"""A made-up collection whose order can be learnt from its words, laid out as the pipeline lays it out."""

import hashlib
from dataclasses import dataclass, field
from itertools import combinations, permutations
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from prereq.core import lake
from prereq.core.pairs import LEVELS
from prereq.core.settings.root import Settings

SUBJECTS, STAGES = 4, 4
_TEXT, _INT = pa.string(), pa.int64()
_SPLIT = {"label": _INT, "origin": _TEXT, "split": _TEXT, "fold": _INT}
_DERIVED = {
    "labels": {"level": _TEXT, "prerequisite": _TEXT, "dependent": _TEXT, "is_reviewed": pa.bool_(), **_SPLIT},
    "containment": {"resource": _TEXT, "concept": _TEXT, **_SPLIT},
    "item_folds": {"level": _TEXT, "item": _TEXT, "fold": _INT},
    "click_features": {"prerequisite": _TEXT, "dependent": _TEXT, "clicks": _INT, "is_linked": pa.bool_()},
    "concept_articles": {"concept": _TEXT, "article": _TEXT},
}


def settings_in(folder: Path, models=("rules",), **more) -> Settings:
    words = [f"{kind}{number}" for kind in ("subject", "stage", "part", "lesson") for number in range(200)]
    vectors = np.random.default_rng(0).normal(size=(len(words), 24)).round(3)
    file = folder / "words.txt"
    file.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, vectors, strict=True)))
    return Settings(
        models=models,
        embedding={"model": str(file)},
        **{"gkrom": {"steps": 60, "widths": (32, 32)}, "curriculum": {"enabled": False}} | more,
    )


def precedes(a: str, b: str) -> bool:
    return a.split()[0] == b.split()[0] and a.split()[1] < b.split()[1]


def _bucket(*names: str) -> int:
    return int(hashlib.md5("\t".join(sorted(names)).encode()).hexdigest(), 16)


def label(a, b, value, origin="given", level="concept"):
    split, fold = "test" if _bucket(a, b) % 10 == 0 else "train", _bucket(a, b) // 10 % 5
    return dict(level=level, prerequisite=a, dependent=b, label=int(value), origin=origin, split=split, fold=fold)  # noqa: C408


@dataclass
class School:
    tables: dict[str, list[dict]] = field(default_factory=dict)

    def write(self, folder: Path, name="school") -> Path:
        folder.mkdir(exist_ok=True)
        items = {level: [{"id": row[level]} | row for row in self.tables.get(f"{level}s", [])] for level in LEVELS}
        sourced = [row | {"level": at, "name": row[at], "is_present": True} for at in LEVELS for row in items[at]]
        said = [
            {"action": str(row["label"]), "first_id": row[first], "second_id": row[second]}
            for table, first, second in [
                ("labels", "prerequisite", "dependent"),
                ("containment", "concept", "resource"),
            ]
            for row in self.tables.get(table, [])
        ]
        tables = {"source_items": sourced, "statements": said} | self.tables | {f"{at}s": items[at] for at in LEVELS}
        for table in ("concepts", "resources", "coverings", "placements", "approvals", "source_items", "statements"):
            lake.write(folder, table, name, tables.get(table, []))
        for table, columns in _DERIVED.items():
            pq.write_table(
                pa.Table.from_pylist(self.tables.get(table, []), pa.schema(columns)), folder / f"{table}.parquet"
            )
        return folder


def school(parts=3, negatives="given", lessons=False) -> School:
    """Within a subject, each stage needs the earlier ones. Most pairs that are one stage apart are labelled."""
    rng = np.random.default_rng(1)
    tables = {"labels": [], "item_folds": []}
    for level, unit in [("concept", "part"), *([("resource", "lesson")] if lessons else [])]:
        names = [f"subject{s} stage{t} {unit}{p}" for s in range(SUBJECTS) for t in range(STAGES) for p in range(parts)]
        tables[f"{level}s"] = [{level: name} for name in names]
        tables["item_folds"] += [{"level": level, "item": name, "fold": _bucket(name) % 5} for name in names]
        edges = [
            (a, b)
            for a, b in combinations(names, 2)
            if precedes(a, b) and int(b.split()[1][-1]) - int(a.split()[1][-1]) == 1
        ]
        others = [(a, b) for a, b in permutations(names, 2) if not precedes(a, b)]
        for pairs, count, value, origin in [
            (edges, len(edges) * 3 // 4, 1, "given"),
            (others, len(edges), 0, negatives),
        ]:
            tables["labels"] += [label(*pairs[n], value, origin, level) for n in rng.permutation(len(pairs))[:count]]
    if lessons:
        tables["containment"] = [
            {"resource": lesson["resource"], "concept": concepts[n]["concept"], "label": value, "origin": "given"}
            for value, concepts in enumerate([tables["concepts"][::-1], tables["concepts"]])
            for n, lesson in enumerate(tables["resources"])
        ]
        tables["coverings"] = [row | {"mentions": 0, "teaches": 0.9} for row in tables["containment"] if row["label"]]
    return School(tables)
