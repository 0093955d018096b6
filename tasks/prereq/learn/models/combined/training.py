"""Trains the combined model's heads at one level. Every feature that comes from labels is out of fold."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prereq.core.reach import holds
from prereq.learn.models.combined.chains import direct_edges
from prereq.learn.models.combined.episodes import Episode, Examples, draw, episodes
from prereq.learn.models.combined.features import Featurizer
from prereq.learn.models.combined.learner import Learner, learn
from prereq.learn.models.combined.linear import Linear, fit_linear
from prereq.learn.models.combined.matrices import Columns, PairSet, Table
from prereq.learn.models.combined.structure import LabelGraph

_FEWEST = 5  # given 1s, below which nothing is learned
_MOST_GIVEN = 12_000
_MOST_DRAWN = 4_000
_MOST_NEAR = 20_000


@dataclass(frozen=True)
class Heads:
    direct: Linear | None  # is a near pair a direct edge?
    overall: Learner  # is any pair implied by the labels?
    given: Learner | None  # is a pair like the given labels a 1? Only where those are a mix of 0s and 1s
    labels: int  # how many they were trained on

    def suits(self, known: LabelGraph, mixed: bool) -> bool:
        return mixed == bool(self.given) and len(known.labels.pairs) <= 1.5 * self.labels

    def importances(self) -> dict[str, float]:
        """Each feature's share of the trees' gain."""
        gains: dict[str, float] = defaultdict(float)
        for column, gain in (self.given or self.overall).gains().items():
            gains[column.split(": ")[0]] += gain
        total = sum(gains.values())
        return {name: gain / total for name, gain in gains.items() if gain}


def train(featurizer: Featurizer, known: LabelGraph, mixed: bool, seed: int) -> Heads | None:
    if known.yes.nnz < _FEWEST:
        return None
    direct, sets = examples(featurizer, known, mixed, np.random.default_rng(seed))
    if not sets:
        return None
    overall, given = (learn(each, seed) if len(set(each.label)) == 2 else None for each in sets)
    return Heads(direct, overall, given, len(known.labels.pairs)) if overall else None


def examples(
    featurizer: Featurizer, known: LabelGraph, mixed: bool, rng: np.random.Generator
) -> tuple[Linear | None, list[Examples]]:
    """The first stage, and the examples for the heads `overall` and `given`."""
    size, near = featurizer.size, featurizer.near
    # A small level has few examples and cheap features, so it is cut into folds several times.
    # In a large one a few folds hold enough examples.
    rounds, share = int(np.clip(900 // size, 1, 3)), float(np.clip(1500 / size, 0.15, 1))
    played: list[Episode] = []
    for _ in range(rounds):
        most_given, most = (int(count / share / rounds) for count in (mixed * _MOST_GIVEN, _MOST_DRAWN))
        played += episodes(known, draw(known, featurizer.prior.close, most_given, most, rng), near, rng, share)
    if not played:
        return None, []
    tables = [featurizer.labelled(each.known, each.asked.pairs) for each in played]
    direct = _first_stage(featurizer, known, played, tables, rng) if len(near) else None
    parts = [
        featurizer.with_chains(table, each.known, direct).rows(each.asked.pairs)
        for each, table in zip(played, tables, strict=True)
    ]
    pairs, label, offset, given = (
        np.concatenate([getattr(each.asked, part) for each in played]) for part in ("pairs", "label", "offset", "given")
    )
    columns = featurizer.unlabelled(PairSet(pairs, size)).rows(pairs) | _stacked(parts)
    return direct, [
        Examples(pairs[keep], {name: values[keep] for name, values in columns.items()}, label[keep], offset[keep])
        for keep in (~given, given)
    ]


def _first_stage(
    featurizer: Featurizer, known: LabelGraph, played: list[Episode], tables: list[Table], rng: np.random.Generator
) -> Linear | None:
    near = featurizer.near
    is_direct, usable = holds(direct_edges(known), near), known.seen[near].all(axis=1)
    rate = min(1, _MOST_NEAR / max(1, sum((each.near & usable).sum() for each in played)))
    chosen = [near[each.near & usable & (is_direct | (rng.random(len(near)) < rate))] for each in played]
    pairs = np.concatenate(chosen)
    if not len(pairs):
        return None
    columns = featurizer.near_table.rows(pairs) | _stacked(list(map(Table.rows, tables, chosen)))
    return fit_linear(columns, holds(direct_edges(known), pairs), np.full(len(pairs), -np.log(rate)))


def _stacked(parts: Sequence[Columns]) -> Columns:
    """An episode that hides every 0 lacks the features that come from 0s."""
    return {
        name: np.concatenate([part.get(name, np.zeros_like(part["chain"])) for part in parts])
        for name in dict.fromkeys(name for part in parts for name in part)
    }
