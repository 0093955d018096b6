"""A made-up subject whose answer is known, with word vectors so that no model is downloaded."""

from dataclasses import dataclass

import numpy as np
import pytest

from prereq.core import hub
from prereq.core.pairs import Labels
from prereq.core.reach import closure
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Evidence, Items, ranks


def items(titles, texts=None, position=None, stage=None):
    size = len(titles)
    series = np.full(size, -1 if position is None else 0)
    position = np.full(size, np.nan) if position is None else np.array(position, float)
    return Items(
        titles,
        titles,
        texts or [""] * size,
        [[]] * size,
        [("",) * 5] * size,
        series,
        ranks(series, position),
        stage and np.array(stage, float),
    )


def labels(pairs=(), label=1, given=True):
    pairs = np.array(pairs, np.int64).reshape(-1, 2)
    return Labels(pairs, np.full(len(pairs), label, np.int8), np.full(len(pairs), given))


def evidence(concepts=None, resources=None, concept_labels=None, resource_labels=None, containment=None, clicks=None):
    return Evidence(
        {"concept": concepts or items([]), "resource": resources or items([])},
        {"concept": concept_labels or labels(), "resource": resource_labels or labels()},
        containment or labels(),
        clicks,
    )


@dataclass
class Subject:
    """Trees of concepts. Each description names its concept's parent, and each tree's words lie together."""

    settings: Settings
    concepts: Items
    edges: np.ndarray
    truth: np.ndarray
    pairs: np.ndarray

    items, labels, evidence = map(staticmethod, (items, labels, evidence))


@pytest.fixture(scope="module")
def subject(tmp_path_factory):
    folder, rng, trees, each = tmp_path_factory.mktemp("subject"), np.random.default_rng(0), 5, 12
    size = trees * each
    names = ["".join(rng.choice(list("bdfgklmnprtvaeiou"), 8)) for _ in range(size)]
    number = rng.permutation(size).reshape(trees, each)
    edges = np.array([[tree[rng.integers(max(0, k - 3), k)], tree[k]] for tree in number for k in range(1, each)])
    texts, vectors = ["A first idea."] * size, rng.normal(size=(size, 16))
    for parent, child in edges:
        texts[child] = f"An idea that builds on {names[parent]}."
    for tree in number:
        vectors[tree] += rng.normal(size=16)
    file = folder / "vectors.txt"
    file.write_text("".join(f"{name} {' '.join(map(str, row))}\n" for name, row in zip(names, vectors, strict=True)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hub, "USER_CACHE", folder)
        yield Subject(
            Settings(embedding=EmbeddingSettings(model=str(file)), curriculum={"enabled": False}),
            items(names, texts),
            edges,
            closure(labels(edges), size).toarray(),
            np.argwhere(~np.eye(size, dtype=bool)),
        )
