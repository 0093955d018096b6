"""Which resources teach which concepts, as opposed to mentioning them."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from prereq.core.pairs import Floats, Labels, Pairs
from prereq.core.settings.root import Settings
from prereq.learn.models.evidence import Items
from prereq.learn.models.item_vectors import gists, names_of
from prereq.text.vectors import embed

_OPENING = 400  # characters in which a resource announces its subject
_GIVEN = 0.9  # a given 1 scores above this, and everything else below


def coverings(
    concepts: Items, resources: Items, given: Labels, settings: Settings
) -> tuple[Pairs, NDArray[np.int64], Floats]:
    """The (resource, concept) pairs that a mention or a label links, their mentions, and how far each teaches."""
    names = names_of(concepts)
    in_title, in_text = names.count(resources.titles), names.count(resources.tokens)
    linked = in_title + in_text + _marked(given, 1, in_text.shape)
    pairs = np.column_stack(linked.nonzero()).astype(np.int64)
    if not len(pairs):
        return pairs, np.zeros(0, np.int64), np.zeros(0)
    resource, concept = pairs.T

    def at(matrix: csr_array) -> Floats:
        return matrix[resource, concept]

    count = at(in_text)
    # A resource that teaches a concept names it more than other resources do, and more than it names other concepts.
    among_resources = count / in_text.max(axis=0).toarray()[concept].clip(min=1)
    among_concepts = count / in_text.max(axis=1).toarray()[resource].clip(min=1)
    vectors = embed(gists(resources), settings.embedding), embed(gists(concepts), settings.embedding)
    likeness = np.array([vectors[0][r] @ vectors[1][c] for r, c in pairs])
    guess = expit(
        -5.0
        + 3.0 * (at(in_title) > 0)
        + 1.0 * (at(names.count([text[:_OPENING] for text in resources.texts])) > 0)
        + 0.5 * np.log1p(count)
        + 1.0 * among_resources
        + 1.0 * among_concepts
        + 4.0 * likeness
    )
    teaches = np.where(at(_marked(given, 1, in_text.shape)) > 0, _GIVEN + (1 - _GIVEN) * guess, _GIVEN * guess)
    teaches[at(_marked(given, 0, in_text.shape)) > 0] = 0
    return pairs, (count + at(in_title)).astype(np.int64), teaches


def _marked(labels: Labels, label: int, shape: tuple[int, int]) -> csr_array:
    pairs = labels.pairs[labels.label == label]
    return csr_array((np.ones(len(pairs), np.float32), tuple(pairs.T)), shape=shape)
