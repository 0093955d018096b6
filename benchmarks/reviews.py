"""Simulates reviewing, with a collection's real labels as the reviewer, against labelling pairs at random.

    python benchmarks/reviews.py COLLECTION_FOLDER... [--seeds 1 2]

Three tenths of the labelled pairs are held out with their reverses, and never asked about. The rest are the only
pairs that the simulated reviewer can answer, so they stand in for the candidates. Both sides start with no labels.
"""

import argparse
import csv
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score
from tqdm import tqdm

from prereq.core.pairs import Labels
from prereq.core.reach import closure
from prereq.core.settings.root import Settings
from prereq.learn.models import combined
from prereq.learn.models.evidence import Evidence, Fitted, Items
from prereq.serve.review.choice import choose_pairs

SHEET, SHEETS, RANDOM = 50, 4, (200, 400)
NO_LABELS = Labels(np.zeros((0, 2), np.int64), np.zeros(0, np.int8), np.zeros(0, bool))


@dataclass(frozen=True)
class Split:
    fit: Callable[[Labels], Fitted]
    size: int
    pool: Labels
    test: Labels

    def grade(self, model: Fitted) -> float:
        return float(average_precision_score(self.test.label, model.score(self.test.pairs)))


def items(names: list[str], texts: list[str]) -> Items:
    size = len(names)
    return Items(names, names, texts, [[]] * size, [("",) * 5] * size, np.full(size, -1), np.full(size, np.nan))


def read(folder: Path) -> tuple[Items, Labels]:
    concepts, rows = (
        list(csv.DictReader((folder / f"{name}.csv").read_text(encoding="utf-8").splitlines(keepends=True)))
        for name in ("concepts", "concept_labels")
    )
    number = {row["concept"]: place for place, row in enumerate(concepts)}
    pairs = np.array([[number[row["prerequisite"]], number[row["dependent"]]] for row in rows])
    labels = Labels(pairs, np.array([row["label"] for row in rows], np.int8), np.ones(len(rows), bool))
    return items(list(number), [row.get("description", "") for row in concepts]), labels


def make_split(concepts: Items, labels: Labels, seed: int) -> Split:
    def fit(known: Labels) -> Fitted:
        evidence = Evidence(
            {"concept": concepts, "resource": items([], [])}, {"concept": known, "resource": NO_LABELS}, NO_LABELS
        )
        model = combined.fit(evidence, Settings(seed=seed))["concept"]
        assert isinstance(model, Fitted), model
        return model

    size = len(concepts)
    held_out = np.random.default_rng(seed).random((size, size))[tuple(np.sort(labels.pairs).T)] < 0.3
    return Split(fit, size, labels.where(~held_out), labels.where(held_out))


def close_calls(split: Split, asked: np.ndarray, score: np.ndarray) -> np.ndarray:
    """The rows of the pool that the mart of this name would hold."""
    pairs = split.pool.pairs
    implied = closure(split.pool.where(asked), split.size).toarray()[tuple(pairs.T)]
    rows = np.flatnonzero(~asked & ~implied & (score >= 0.02))
    rows = rows[np.argsort(-score[rows], kind="stable")]
    return np.concatenate([rows[pairs[rows, 1] == dependent][:20] for dependent in range(split.size)])


def review(split: Split) -> Iterator[float]:
    """Average precision before the first sheet and after each."""
    asked = np.zeros(len(split.pool.pairs), bool)
    model = split.fit(NO_LABELS)
    yield split.grade(model)
    for _ in range(SHEETS):
        score, overall = model.score(split.pool.pairs), (model.overall or model.score)(split.pool.pairs)
        rows, known = close_calls(split, asked, overall), split.pool.where(asked)
        asked[rows[choose_pairs(split.pool.pairs[rows], score[rows], known, SHEET)]] = True
        model = split.fit(split.pool.where(asked))
        yield split.grade(model)


def label_at_random(split: Split, seed: int) -> Iterator[float]:
    order = np.random.default_rng([seed, 1]).permutation(len(split.pool.pairs))
    for count in RANDOM:
        yield split.grade(split.fit(split.pool.where(order < count)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="+", type=Path)
    parser.add_argument("--seeds", nargs="+", type=int, default=[1])
    arguments = parser.parse_args()
    columns = [f"{SHEET * number} reviewed" for number in range(SHEETS + 1)] + [f"{count} random" for count in RANDOM]
    print("| Collection | " + " | ".join(columns) + " |\n" + "|---" * (len(columns) + 1) + "|")
    table = {}
    for folder in arguments.collections:
        splits = {seed: make_split(*read(folder), seed) for seed in arguments.seeds}
        runs = [[*review(split), *label_at_random(split, seed)] for seed, split in tqdm(splits.items(), disable=None)]
        table[folder.name] = np.mean(runs, axis=0)
    for name, row in (table | {"mean": np.mean(list(table.values()), axis=0)}).items():
        print(f"| {name} | " + " | ".join(f"{value:.3f}" for value in row) + " |")


if __name__ == "__main__":
    main()
