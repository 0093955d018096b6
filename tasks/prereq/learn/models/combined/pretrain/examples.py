"""Made-up collections of every kind that users bring: names alone, descriptions, books, and courses of lessons."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import LEVELS, NO_LABELS, Level
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.learn.curriculum.graph import curriculum
from prereq.learn.curriculum.reference import entries
from prereq.learn.models.combined.curriculum import ancestry
from prereq.learn.models.combined.material import matches_of, profile_of
from prereq.learn.models.combined.pretrain.syllabus import syllabus, with_gaps
from prereq.learn.models.combined.pretrain.writing import book, descriptions
from prereq.learn.models.combined.prior import Prior
from prereq.learn.models.combined.profile import Vectors, vectors
from prereq.learn.models.evidence import Coverings, Evidence, Items


@dataclass(frozen=True)
class Example:
    prior: Prior
    chain: NDArray[np.bool_]  # whether the row's item is a prerequisite of the column's
    direct: NDArray[np.bool_]


def example(subject: str, embedding: EmbeddingSettings, rng: np.random.Generator) -> Example:
    reference = curriculum(embedding, tuple(range(len(entries()))))
    made = syllabus(reference, subject, rng)
    texts, gists = descriptions(made, rng) if rng.random() < 0.6 else ([""] * len(made.names), made.vectors)
    items: dict[Level, Items] = {"concept": _items(made.names, texts), "resource": _items([], [])}
    embedded = Vectors(made.vectors, gists, vectors(items["resource"], embedding).basic)
    level: Level = "concept"
    coverings, chain = Coverings(), made.behind.T
    # The resources learn of the concepts' order only from guesses at it.
    guesses = made.direct * (rng.random(made.direct.shape) < 0.5) + (
        rng.random(made.direct.shape) < made.alike.clip(0) ** 6
    )
    if rng.random() < 0.5:
        written = book(made, rng)
        items["resource"], coverings = written.sections, written.coverings
        if rng.random() < 0.4:
            level, chain = "resource", written.chain
            embedded = replace(embedded, title=written.titles, gist=written.gists)
    evidence = Evidence(items, dict.fromkeys(LEVELS, NO_LABELS), NO_LABELS, coverings=coverings)
    own = profile_of(evidence, level, embedded, csr_array(0.3 * guesses, dtype=np.float32))
    found = None
    if rng.random() < 0.85:
        matches = matches_of(own, embedded, with_gaps(reference, made, subject, rng))
        found = ancestry(replace(matches, curriculum=reference))  # which frees the copy's vectors
    return Example(Prior(own, found, {}), chain, chain & ~(chain.astype(np.float32) @ chain > 0))


def _items(names: list[str], texts: list[str]) -> Items:
    size = len(names)
    return Items(names, names, texts, [[]] * size, [()] * size, np.full(size, -1), np.full(size, np.nan))
