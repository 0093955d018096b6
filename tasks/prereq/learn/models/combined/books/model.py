"""Judges the pairs of each subject's concepts: each pair alone, and then again in the light of the whole graph."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.settings.root import Settings
from prereq.learn.models.combined.books.classifier import Classifier
from prereq.learn.models.combined.books.features import Features
from prereq.learn.models.combined.books.graph import Graph
from prereq.learn.models.combined.books.subjects import subjects
from prereq.learn.models.combined.matrices import marked, scaled
from prereq.learn.models.evidence import Evidence

SHIPPED = Path(__file__).with_name("fitted.json.gz")
NEGLIGIBLE = 0.02  # the most that a pair scores if it is not among its subject's likely ones


@dataclass(frozen=True)
class Models:
    first: Classifier  # is a pair a direct edge, by itself?
    direct: Classifier  # and with the graph in view?
    needed: Classifier  # is it needed, directly or not?

    def to_bytes(self) -> bytes:
        return gzip.compress(json.dumps({name: each.to_json() for name, each in vars(self).items()}).encode(), mtime=0)


@cache
def load_models(file: Path = SHIPPED) -> Models:
    saved = json.loads(gzip.decompress(file.read_bytes()))
    return Models(**{name: Classifier.from_json(each) for name, each in saved.items()})


def first_guess(features: Features, model: Classifier) -> csr_array:
    """A row per dependent, of the probabilities that its candidates are direct prerequisites."""
    pairs = features.candidates
    return marked(pairs[:, ::-1], features.size, model.predict(features.of(pairs)))


def with_approved(guess: csr_array, is_approved: NDArray[np.bool_], lists: csr_array) -> csr_array:
    """An approved concept's row is its teacher's list."""
    return scaled(guess, rows=~is_approved) + scaled(lists, rows=is_approved)


@dataclass(frozen=True)
class Estimates:
    """Each matrix has a row per dependent, and the likely pairs of concepts that share a subject."""

    is_judged: NDArray[np.bool_]  # per concept, whether it is in a subject
    direct: csr_array
    needed: csr_array


def estimates(evidence: Evidence, settings: Settings) -> Estimates | None:
    """None where no concept is in a subject. Of the labels, only the approved lists are read."""
    labels, size, is_approved = (
        evidence.labels["concept"],
        len(evidence.items["concept"]),
        evidence.is_approved("concept"),
    )
    lists = marked(labels.pairs[labels.given & (labels.label == 1), ::-1], size).sign()
    is_judged, parts = np.zeros(size, bool), []
    for subject in subjects(evidence):
        models, features, members = load_models(), Features(subject, settings), subject.members
        guess, is_own_approved = first_guess(features, models.first), is_approved[members]
        # An approved list informs the other concepts. Its own concept keeps the estimates that it would have without.
        views = {True: guess, False: with_approved(guess, is_own_approved, lists[members][:, members])}
        for approved in np.unique(is_own_approved).tolist():
            graph = Graph(features, views[approved])
            columns, kept = graph.columns(), is_own_approved[graph.pairs[:, 1]] == approved
            kept &= subject.is_own[graph.pairs].all(axis=1)
            direct, needed = (model.predict(columns)[kept] for model in (models.direct, models.needed))
            parts.append((members[graph.pairs[kept, ::-1]], direct, needed))
        is_judged[members[subject.is_own]] = True
    if not parts:
        return None
    cells, direct, needed = map(np.concatenate, zip(*parts, strict=True))
    return Estimates(is_judged, marked(cells, size, direct), marked(cells, size, np.maximum(direct, needed)))
