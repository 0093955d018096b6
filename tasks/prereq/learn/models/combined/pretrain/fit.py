"""Fits the network for direct edges, then the one for chains, which builds on it."""

import json
from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from prereq.core.pairs import Floats
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.learn.curriculum.reference import entries
from prereq.learn.models.combined.matrices import TRAIT_ENDINGS, PairSet
from prereq.learn.models.combined.network import Network, inputs
from prereq.learn.models.combined.pretrain.examples import Example, example

COLLECTIONS = 123  # three for each subject
_PAIRS = 2_500  # per collection
_UNITS = 12
_PENALTY = 20


def _columns(alike: list[str], directed: list[str], traits: list[str]) -> list[str]:
    both_ways = [name + ending for name in directed for ending in ("", ": reversed")]
    return alike + both_ways + [name + ending for name in traits for ending in TRAIT_ENDINGS[:2]]


_SIGNALS = _columns(
    ["title cosine", "gist cosine", "words cosine", "context cosine"],
    [
        *("title link", "uses link", "words link", "mentions' mentions", "neighbours' mentions", "neighbours' words"),
        *(
            "explanation link",
            "beside link",
            "taught link",
            "needed link",
            "later in series",
            "soon after",
            "later grade",
        ),
        *("curriculum short chain", "curriculum chain", "curriculum foundations"),
    ],
    [
        *("common words", "short title", "central"),
        *("generality", "described", "beside links", "taught links", "curriculum fit", "curriculum stage"),
        *("curriculum dependents", "curriculum prerequisites", "curriculum dependents here"),
    ],
)
_INHERITED = _columns([], ["parents' walk", "parents' mentions", "parents' curriculum chain"], ["walked through"])


def examples(count: int, seed: int = 0) -> list[Example]:
    rng, subjects = np.random.default_rng(seed), sorted({entry.subject for entry in entries()})
    return [example(subject, EmbeddingSettings(), rng) for subject in islice(cycle(subjects), count)]


def fit(made: list[Example], seed: int = 0) -> dict[str, Network]:
    rng = np.random.default_rng(seed)

    def near_pairs(each: Example) -> tuple[Floats, NDArray[np.bool_]]:
        pairs = rng.permutation(each.prior.near)[:_PAIRS]
        return inputs(each.prior.signals(PairSet(pairs, len(each.chain))).rows(pairs), _SIGNALS), each.direct[
            tuple(pairs.T)
        ]

    def any_pairs(each: Example) -> tuple[Floats, NDArray[np.bool_]]:
        prior = replace(each.prior, networks={"direct": direct})
        pairs = rng.permutation(np.argwhere(~np.eye(len(each.chain), dtype=bool)))[:_PAIRS]
        both = PairSet(pairs, len(each.chain))
        table = prior.signals(both) | prior.inherited(both)
        return inputs(table.rows(pairs), _SIGNALS + _INHERITED), each.chain[tuple(pairs.T)]

    direct = _network(_SIGNALS, map(near_pairs, made), seed)
    return {"direct": direct, "chain": _network(_SIGNALS + _INHERITED, map(any_pairs, made), seed)}


def save(networks: dict[str, Network], file: Path) -> None:
    def plain(weights: Floats) -> list:
        return weights.astype(float).round(4).tolist()

    listed = {
        name: {"names": n.names, "hidden": plain(n.hidden), "output": plain(n.output)} for name, n in networks.items()
    }
    file.write_text(json.dumps(listed) + "\n")


def _network(names: list[str], parts: Iterable[tuple[Floats, NDArray[np.bool_]]], seed: int) -> Network:
    features, label = (np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
    mean, spread = features.mean(axis=1), features.std(axis=1) + 0.05
    fitted = MLPClassifier(
        [_UNITS],
        "relu",
        alpha=_PENALTY,
        batch_size=1000,
        learning_rate_init=0.005,
        random_state=seed,
        n_iter_no_change=3,
        tol=3e-4,
    )
    fitted.fit((features.T - mean) / spread, label)
    (hidden, output), (bias, last) = fitted.coefs_, fitted.intercepts_
    hidden = hidden / spread[:, None]
    return Network(names, np.vstack([hidden, bias - mean @ hidden]), np.append(output, last))
