"""GKROM on the paper's splits: accuracy and training time, and with --full its ablations and auxiliary tasks.

    python benchmarks/gkrom.py COLLECTIONS SPLITS [--full] [--seeds N]

Each folder of SPLITS holds concept_labels.csv, resource_labels.csv and resource_concepts.csv to train on, and test.csv.
Its namesake in COLLECTIONS holds concepts.csv and resources.csv. Times leave out imports and text vectors.
"""

import argparse
import csv
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from scipy.special import expit
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score
from sklearn.neural_network import MLPClassifier

from prereq.core.pairs import Floats, Labels
from prereq.core.settings.gkrom import GkromSettings
from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Evidence, Fitted, Items
from prereq.learn.models.folds import pair_folds
from prereq.learn.models.gkrom import model
from prereq.learn.models.item_vectors import item_vectors
from prereq.learn.training.holdout import nightly
from prereq.learn.training.inputs import Splits

ABLATIONS = {
    "without DC": GkromSettings(containment_weight=0),
    "without DD": GkromSettings(dependency_weight=0),
    "without DC and DD": GkromSettings(containment_weight=0, dependency_weight=0),
    "without graph edges": GkromSettings(neighbours=0),
}


def rows_of(path: Path) -> list[dict[str, str]]:
    csv.field_size_limit(1 << 30)
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def read_items(path: Path, name: str, text: str) -> Items:
    rows = sorted(rows_of(path), key=lambda row: row[name])
    names, size = [row[name] for row in rows], len(rows)
    texts = [row[text] for row in rows]
    return Items(names, names, texts, [[]] * size, [("",) * 5] * size, np.full(size, -1), np.full(size, np.nan))


def read_labels(path: Path, first: Items, second: Items) -> Labels:
    a, b = ({name: place for place, name in enumerate(items.names)} for items in (first, second))
    rows = np.array([(a[x], b[y], int(label)) for x, y, label in map(dict.values, rows_of(path))])
    return Labels(rows[:, :2], rows[:, 2].astype(np.int8), np.ones(len(rows), bool))


def read(collection: Path, split: Path) -> tuple[Evidence, Labels]:
    concepts = read_items(collection / "concepts.csv", "concept", "description")
    resources = read_items(collection / "resources.csv", "resource", "text")
    evidence = Evidence(
        {"concept": concepts, "resource": resources},
        {
            "concept": read_labels(split / "concept_labels.csv", concepts, concepts),
            "resource": read_labels(split / "resource_labels.csv", resources, resources),
        },
        read_labels(split / "resource_concepts.csv", resources, concepts),
    )
    return evidence, read_labels(split / "test.csv", concepts, concepts)


def grade(test: Labels, score: Floats) -> list[float]:
    said = score >= 0.5
    return [accuracy_score(test.label, said), f1_score(test.label, said), roc_auc_score(test.label, score)]


def show(dataset: str, what: str, runs: Iterable[Sequence[float]]) -> None:
    print(f"| {dataset} | {what} |", " | ".join(f"{mean:.3f}" for mean in np.mean(list(runs), axis=0)), "|", flush=True)


def concept_task(evidence: Evidence, test: Labels, settings: Settings) -> list[float]:
    """Fit without a tenth of the labels and a few items, and continue on them all, as the nightly run does."""
    rng = np.random.default_rng(settings.seed)
    most = {}
    for level, labels in evidence.labels.items():
        fold = pair_folds(labels.pairs, 10, rng)
        splits = Splits(fold == 0, fold, item_fold=np.zeros(len(evidence.items[level]), np.int64))
        most[level] = nightly(labels, splits, settings.seed).kept(labels)
    wall, cpu = time.perf_counter(), time.process_time()
    fitted = model.fit(replace(evidence, labels=most), settings)["concept"]
    assert isinstance(fitted, Fitted) and fitted.updated
    score = fitted.updated(evidence).score(test.pairs) * (test.pairs[:, 0] != test.pairs[:, 1])
    return [*grade(test, score), time.perf_counter() - wall, time.process_time() - cpu]


def auxiliary_tasks(evidence: Evidence, settings: Settings) -> dict[str, list[float]]:
    """The splits have no test rows for these, so a tenth of their training rows is held out, from the graph too."""
    rng = np.random.default_rng(settings.seed)
    dc, dd = evidence.containment, evidence.labels["resource"]
    dc_held, dd_held = rng.random(len(dc.label)) < 0.1, pair_folds(dd.pairs, 10, rng) == 0
    seen = replace(evidence, labels={**evidence.labels, "resource": dd.where(~dd_held)}, containment=dc.where(~dc_held))
    graph = model.graph_of(seen, settings)
    trained = model.train(graph, seen.labels, seen.containment, settings, settings.gkrom.steps)
    concepts, resources = (item_vectors(items, settings.embedding) for items in evidence.items.values())
    dc_odds = trained.log_odds("containment", dc.pairs[dc_held] + np.array([graph.concepts, 0]))
    dd_odds = model.log_odds(trained, graph, "resource", dd.pairs[dd_held])
    return {
        "DC, GKROM": grade(dc.where(dc_held), expit(dc_odds)),
        "DC, MLP": mlp(resources, concepts, dc, dc_held, settings.seed),
        "DD, GKROM": grade(dd.where(dd_held), expit(dd_odds)),
        "DD, MLP": mlp(resources, resources, dd, dd_held, settings.seed),
    }


def mlp(first: Floats, second: Floats, labels: Labels, held: np.ndarray, seed: int) -> list[float]:
    features = np.hstack([first[labels.pairs[:, 0]], second[labels.pairs[:, 1]]])
    classifier = MLPClassifier((128,), learning_rate_init=3e-3, early_stopping=True, random_state=seed)
    classifier.fit(features[~held], labels.label[~held])
    return grade(labels.where(held), classifier.predict_proba(features[held])[:, 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collections", type=Path)
    parser.add_argument("splits", type=Path)
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--seeds", type=int, default=1)
    args = parser.parse_args()
    seeds = range(args.seeds)

    print(torch.cuda.get_device_name() if torch.cuda.is_available() else f"CPU, {torch.get_num_threads()} threads")
    print("| Dataset | Model | Accuracy | F1 | AUC | Seconds | CPU seconds |")
    for split in sorted(args.splits.iterdir()):
        evidence, test = read(args.collections / split.name, split)
        model.fit(evidence, Settings(gkrom=GkromSettings(steps=2)))  # fills the vector cache and warms the device
        for what, options in {"GKROM": GkromSettings(), **(ABLATIONS if args.full else {})}.items():
            show(split.name, what, (concept_task(evidence, test, Settings(seed=n, gkrom=options)) for n in seeds))
        runs = [auxiliary_tasks(evidence, Settings(seed=n)) for n in seeds if args.full]
        for what in runs[0] if runs else []:
            show(split.name, what, (run[what] for run in runs))


if __name__ == "__main__":
    main()
