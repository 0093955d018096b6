"""Fits the networks for lists of concepts and for resources. Each book is also shown as the lists that users bring."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from prereq.core.pairs import LEVELS, NO_LABELS, Floats, Level, Pairs
from prereq.core.settings.root import Settings
from prereq.learn.models.combined.books.subjects import Subject
from prereq.learn.models.combined.lessons import main_lessons
from prereq.learn.models.combined.material import networks_prior
from prereq.learn.models.combined.matrices import TRAIT_ENDINGS, PairSet
from prereq.learn.models.combined.network import Network, inputs
from prereq.learn.models.combined.prior import Prior
from prereq.learn.models.evidence import Coverings, Evidence, Items
from prereq.learn.refit.truth import Truth

_PAIRS = 1_200  # per example
_UNITS, _PENALTY = 12, 60
_LONG_DESCRIPTION = 500  # characters of the lesson
_NOTHING = np.zeros(0, np.int64)


def _columns(alike: list[str], directed: list[str], traits: list[str]) -> list[str]:
    both_ways = [name + ending for name in directed for ending in ("", ": reversed")]
    return alike + both_ways + [name + ending for name in traits for ending in TRAIT_ENDINGS[:2]]


_SIGNALS = _columns(
    ["title cosine", "gist cosine", "words cosine", "context cosine"],
    [
        *("title link", "uses link", "words link", "mentions' mentions", "neighbours' mentions", "neighbours' words"),
        *("explanation link", "beside link", "taught link", "needed link"),
        *("later in series", "soon after", "later grade"),
        *("curriculum short chain", "curriculum chain", "curriculum foundations"),
    ],
    [
        *("common words", "short title", "central"),
        *("generality", "described", "beside links", "taught links", "curriculum fit", "curriculum stage"),
        *("curriculum dependents", "curriculum prerequisites", "curriculum dependents here"),
    ],
)
_INHERITED = _columns([], ["parents' walk", "parents' mentions", "parents' curriculum chain"], ["walked through"])


@dataclass(frozen=True)
class Example:
    prior: Prior
    needed: NDArray[np.bool_]  # whether the row's item needs the column's
    direct: NDArray[np.bool_]


def examples(subject: Subject, truth: Truth, turn: int, settings: Settings) -> Iterator[Example]:
    """Its concepts as bare names and with descriptions, and by turns with the book, and its sections."""
    listed = np.flatnonzero(truth.is_listed)
    concepts, sections, covered = subject.concepts.take(listed), subject.resources, subject.coverings.among(1, listed)
    needed, direct = (each[listed][:, listed].toarray() > 0 for each in (truth.needed, truth.direct))
    lessons = main_lessons(covered, sections)
    lessons = lessons.where(np.searchsorted(lessons.pairs[:, 1], np.arange(len(listed))))
    explained = zip(concepts.texts, lessons.pairs[:, 0], lessons.offset, strict=True)
    long = [
        f"{text} {sections.texts[section][start : start + _LONG_DESCRIPTION]}" for text, section, start in explained
    ]

    def prior(concepts: Items, resources: Items, covered: Coverings, settings: Settings = settings) -> Prior:
        evidence = Evidence(
            {"concept": concepts, "resource": resources}, dict.fromkeys(LEVELS, NO_LABELS), NO_LABELS, coverings=covered
        )
        return networks_prior(evidence, "concept", settings)

    none, described = sections.take(_NOTHING), replace(concepts, texts=long) if turn % 2 else concepts
    yield Example(prior(replace(concepts, texts=[""] * len(listed)), none, Coverings()), needed, direct)
    yield Example(
        prior(described, none, Coverings(), settings if turn % 5 else without_curriculum(settings)), needed, direct
    )
    with_book = prior(concepts, sections, covered)
    if turn % 2 == 0:
        yield Example(with_book, needed, direct)
    if turn % 3 == 2:
        return

    # A section needs the sections that teach what its own concepts need.
    teaching, section = np.unique(lessons.pairs[:, 0], return_inverse=True)
    teaches, taught = np.eye(len(teaching), dtype=np.float32)[section], sections.take(teaching)
    needed = teaches.T @ needed @ teaches > 0
    needed &= ~needed.T | np.tri(len(teaching), k=-1, dtype=bool)
    items: dict[Level, Items] = {"concept": concepts, "resource": taught}
    covered = covered.among(0, teaching)
    if turn % 3 == 0:  # titles alone, in no order
        bare = replace(
            taught, texts=[""] * len(taught), series=np.full(len(taught), -1), position=taught.position * np.nan
        )
        items, covered = {"concept": concepts.take(_NOTHING), "resource": bare}, Coverings()
    evidence = Evidence(items, dict.fromkeys(LEVELS, NO_LABELS), NO_LABELS, coverings=covered)
    found = networks_prior(evidence, "resource", settings, with_book.needs if turn % 3 else None)
    yield Example(found, needed, needed & ~(needed.astype(np.float32) @ needed > 0))


def without_curriculum(settings: Settings) -> Settings:
    return settings.model_copy(update={"curriculum": settings.curriculum.model_copy(update={"enabled": False})})


def fit(made: Sequence[Example]) -> dict[str, Network]:
    """The network for direct edges, and then the one for chains, which builds on it."""
    rng = np.random.default_rng(0)

    def some(pairs: Pairs) -> Pairs:
        return rng.permutation(pairs)[:_PAIRS]

    def near_pairs(each: Example) -> tuple[Floats, NDArray[np.bool_]]:
        pairs = some(each.prior.near)
        columns = each.prior.signals(PairSet(pairs, len(each.needed))).rows(pairs)
        return inputs(columns, _SIGNALS), each.direct[pairs[:, 1], pairs[:, 0]]

    def any_pairs(each: Example) -> tuple[Floats, NDArray[np.bool_]]:
        prior, pairs = (
            replace(each.prior, networks={"direct": direct}),
            some(np.argwhere(~np.eye(len(each.needed), dtype=bool))),
        )
        both = PairSet(pairs, len(each.needed))
        columns = (prior.signals(both) | prior.inherited(both)).rows(pairs)
        return inputs(columns, _SIGNALS + _INHERITED), each.needed[pairs[:, 1], pairs[:, 0]]

    direct = _network(_SIGNALS, map(near_pairs, made))
    return {"direct": direct, "chain": _network(_SIGNALS + _INHERITED, map(any_pairs, made))}


def _network(names: list[str], parts: Iterable[tuple[Floats, NDArray[np.bool_]]]) -> Network:
    features, label = (np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
    mean, spread = features.mean(axis=1), features.std(axis=1) + 0.05
    stopping = {"n_iter_no_change": 3, "tol": 3e-4}
    fitted = MLPClassifier(
        [_UNITS], alpha=_PENALTY, batch_size=1000, learning_rate_init=0.005, random_state=0, **stopping
    )
    fitted.fit((features.T - mean) / spread, label)
    (hidden, output), (bias, last) = fitted.coefs_, fitted.intercepts_
    hidden = hidden / spread[:, None]
    return Network(names, np.vstack([hidden, bias - mean @ hidden]), np.append(output, last))
