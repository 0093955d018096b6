"""Measures what each group of features adds to the combined model, on items whose labels are all held out.

    python benchmarks/ablation.py COLLECTION_FOLDER... [--folds 2] [--only NAME...]

Prints average precision, pooled over the folds. Where every label is 1, all pairs are graded against the closure.
Groups named "+ ..." are not in the product. "+ GKROM" trains a network per episode, so it runs only when named.
"""

import argparse
import csv
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score
from tqdm import tqdm

from prereq.core.pairs import LEVELS, Labels, Level, Pairs
from prereq.core.reach import closure
from prereq.core.settings.root import Settings
from prereq.learn.models.autoreq import features as autoreq
from prereq.learn.models.combined.episodes import Examples
from prereq.learn.models.combined.features import Featurizer
from prereq.learn.models.combined.learner import learn
from prereq.learn.models.combined.levels import featurizers, known_at
from prereq.learn.models.combined.linear import Linear
from prereq.learn.models.combined.matrices import Columns, PairSet, Table
from prereq.learn.models.combined.structure import Known
from prereq.learn.models.combined.training import examples
from prereq.learn.models.evidence import Evidence, Items, ranks
from prereq.learn.models.gkrom import model as gkrom

# What each variant leaves out, as a pattern over feature names.
WITHOUT = {
    "as shipped": "^$",
    "- second stage": "guess|likely",
    "- kernel ridge": "^ridge",
    "- stand-ins' labels": "precede|^neighbours' (dep|prereq)",
    "- given 0s": "refused|^rate as|^labels as",
    "- paths": "^paths|^peers|^shared (prereq|dep)|^two steps",
}
WITH = {"+ Auto-req": "autoreq", "+ GKROM": "gkrom"}


def rows(file: Path) -> list[dict[str, str]]:
    csv.field_size_limit(1 << 30)
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines(keepends=True))) if file.exists() else []


def read_items(folder: Path, level: Level) -> Items:
    table = rows(folder / f"{level}s.csv")
    names, size = [row[level] for row in table], len(table)
    titles = [row.get("title") or row[level] for row in table]
    texts = [row.get("description") or row.get("text") or "" for row in table]
    position = np.array([float(row.get("position") or "nan") for row in table])
    series = np.where(np.isnan(position), -1, 0)
    return Items(names, titles, texts, [[]] * size, [("",) * 5] * size, series, ranks(series, position))


def read_labels(file: Path, **ends: Items) -> Labels:
    table = rows(file)
    numbers = {column: {name: place for place, name in enumerate(items.names)} for column, items in ends.items()}
    pairs = np.array([[numbers[column][row[column]] for column in ends] for row in table], np.int64).reshape(-1, 2)
    return Labels(pairs, np.array([row.get("label", 1) for row in table], np.int8), np.ones(len(table), bool))


def read(folder: Path) -> Evidence:
    items = {level: read_items(folder, level) for level in LEVELS}
    labels = {
        level: read_labels(folder / f"{level}_labels.csv", prerequisite=items[level], dependent=items[level])
        for level in LEVELS
    }
    taught = read_labels(folder / "resource_concepts.csv", resource=items["resource"], concept=items["concept"])
    return Evidence(items, labels, taught)


@dataclass(frozen=True)
class WithGkrom(Featurizer):
    """GKROM's log-odds as one more feature, from a network that has seen only the episode's labels."""

    evidence: Evidence
    level: Level

    def with_chains(self, labelled: Table, known: Known, direct: Linear | None) -> Table:
        settings, pairs = Settings(), labelled.pairs
        graph = gkrom.graph_of(self.evidence, settings)
        network = gkrom.train(graph, {self.level: known.labels}, self.evidence.containment, settings, 60)
        log_odds = gkrom.log_odds(network, graph, self.level, np.column_stack([pairs.first, pairs.second]))
        return super().with_chains(labelled, known, direct) | Table(pairs, {}, {"gkrom": log_odds}, {})


def autoreq_columns(items: Items, pairs: Pairs) -> Columns:
    """The paper's own families. The last two in the product's list describe single items, not pairs."""
    prepared = autoreq.prepare(items, Settings())
    blocks = [autoreq.pair_features(prepared, part) for part in np.array_split(pairs, len(pairs) // autoreq.BLOCK + 1)]
    families = [name for name in blocks[0] if name not in ("profile", "title_words")]
    table = np.vstack([np.hstack([block[name] for name in families]) for block in blocks])
    return {f"autoreq {number}": column for number, column in enumerate(table.T)}


def play(evidence: Evidence, level: Level, asked: Pairs, variants: list[str]) -> dict[str, np.ndarray]:
    """Each variant's log-odds for the asked pairs. They share episodes, so that their differences are not chance."""
    featurizer, known = featurizers(evidence, Settings())[level], known_at(evidence, level)
    if "+ GKROM" in variants:
        featurizer = WithGkrom(featurizer.profile, featurizer.covers, featurizer.other, None, evidence, level)
    mixed = bool(known.no.nnz)
    direct, sets = examples(featurizer, known, mixed, np.random.default_rng(0))
    taught = sets[mixed]
    columns = featurizer.unlabelled(PairSet(asked, len(known.seen))).rows(asked)
    columns |= featurizer.with_chains(featurizer.labelled(known, asked), known, direct).rows(asked)
    if "+ Auto-req" in variants:
        taught.columns.update(autoreq_columns(evidence.items[level], taught.pairs))
        columns |= autoreq_columns(evidence.items[level], asked)
    answers = {"prior alone": columns["prior"]}
    for variant in variants:
        dropped = "|".join([WITHOUT.get(variant, "^$"), *(f"^{name}" for key, name in WITH.items() if key != variant)])
        kept = {name: values for name, values in taught.columns.items() if not re.search(dropped, name)}
        answers[variant] = learn(Examples(taught.pairs, kept, taught.label, taught.offset), 0).log_odds(columns)
    return answers


def measure(folder: Path, folds: int, variants: list[str]) -> dict[str, float]:
    whole = read(folder)
    level: Level = "concept" if len(whole.labels["concept"].pairs) else "resource"
    labels, size = whole.labels[level], len(whole.items[level])
    pairs, truth = labels.pairs, labels.label
    if truth.all():
        pairs = np.argwhere(~np.eye(size, dtype=bool))
        truth = closure(labels, size).toarray()[tuple(pairs.T)]
    fold, answers, truths = np.random.default_rng(0).permutation(size) % 5, defaultdict(list), []
    for k in range(folds):
        kept, asked = labels.where((fold[labels.pairs] != k).all(axis=1)), (fold[pairs] == k).any(axis=1)
        evidence = Evidence(whole.items, {**whole.labels, level: kept}, whole.containment)
        truths.append(truth[asked])
        for variant, log_odds in play(evidence, level, pairs[asked], variants).items():
            answers[variant].append(log_odds)
    return {name: average_precision_score(np.hstack(truths), np.hstack(parts)) for name, parts in answers.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("collections", nargs="+", type=Path)
    parser.add_argument("--folds", type=int, default=2, choices=range(1, 6), help="how many of the five")
    parser.add_argument("--only", nargs="+", choices=[*WITHOUT, *WITH], default=[*WITHOUT, "+ Auto-req"])
    args = parser.parse_args()
    variants = list(dict.fromkeys(["as shipped", *args.only]))
    results = [measure(folder, args.folds, variants) for folder in tqdm(args.collections, disable=None)]
    print("| Variant |", " | ".join(folder.name for folder in args.collections), "| Mean |")
    print("|---" * (len(results) + 2) + "|")
    for variant in results[0]:
        figures = [result[variant] for result in results]
        print(f"| {variant} |", " | ".join(f"{figure:.3f}" for figure in [*figures, np.mean(figures)]), "|")


if __name__ == "__main__":
    main()
