"""Makes up a collection's concepts and their true order, as another author might have them."""

from dataclasses import dataclass, replace
from graphlib import TopologicalSorter

import numpy as np
from numpy.typing import NDArray

from prereq.core.pairs import Floats
from prereq.learn.curriculum.graph import Curriculum
from prereq.text.mentions import Names


@dataclass(frozen=True)
class Syllabus:
    """Concepts in an order in which they could be taught."""

    entries: NDArray[np.int64]  # the entry that each is named after
    names: list[str]
    vectors: Floats
    stages: Floats
    behind: NDArray[np.bool_]  # whether the row's concept rests on the column's
    direct: NDArray[np.bool_]  # and does so with no other between them
    alike: Floats  # cosines


def syllabus(reference: Curriculum, subject: str, rng: np.random.Generator) -> Syllabus:
    pool = _pool(reference, subject, rng)
    vectors = (reference.context + reference.spellings)[np.searchsorted(reference.owner, pool)]
    alike = vectors @ vectors.T / 3
    named = _swapped(alike, rng)
    needs = _rewired(reference.needs[pool][:, pool].toarray(), alike, rng)
    # Whatever their order, most authors take "Limit" to be needed for a later "Limit at infinity".
    titles = [reference.entries[entry].name for entry in pool[named]]
    inside = Names([[title] for title in titles]).count(titles).toarray() > 0
    needs |= np.tril(inside, -1) & (rng.random(needs.shape) < 0.7)
    behind = needs.copy()
    for row, parents in zip(behind, needs, strict=True):
        row |= behind[parents].any(axis=0)
    # Lists favour the concepts that many others need.
    weight = (1 + behind.sum(axis=0)) ** rng.uniform(0, 0.4)
    size = min(int(len(pool) * rng.uniform(0.4, 0.9)), 300)
    kept = np.sort(rng.choice(len(pool), size, replace=False, p=weight / weight.sum()))
    behind, named = behind[np.ix_(kept, kept)], named[kept]
    direct = behind & ~(behind.astype(np.float32) @ behind > 0)
    first, last = np.searchsorted(reference.owner, [pool[named], pool[named] + 1])
    spelt = np.where(rng.random(size) < 0.5, first, rng.integers(first, last))
    spellings = [name for entry in reference.entries for name in (entry.name, *entry.aliases)]
    names, stages = [spellings[each] for each in spelt], reference.stages[pool[kept]]
    return Syllabus(pool[named], names, reference.spellings[spelt], stages, behind, direct, alike[np.ix_(named, named)])


def with_gaps(reference: Curriculum, made: Syllabus, subject: str, rng: np.random.Generator) -> Curriculum:
    """The reference as a real collection meets it: it lacks some of the concepts, or their whole subject."""
    lacking = made.entries[rng.random(len(made.entries)) < rng.uniform(0.1, 0.8)]
    if rng.random() < 0.2:
        lacking = np.union1d(lacking, [at for at, entry in enumerate(reference.entries) if entry.subject == subject])
    kept = ~np.isin(reference.owner, lacking)
    return replace(
        reference, spellings=reference.spellings[kept], owner=reference.owner[kept], context=reference.context[kept]
    )


def _pool(reference: Curriculum, subject: str, rng: np.random.Generator) -> NDArray[np.int64]:
    """The subject and up to two that it draws on, with every prerequisite before its dependents."""
    subjects = np.array([entry.subject for entry in reference.entries])
    drawn_on = subjects[reference.needs[subjects == subject].indices]
    others = rng.permutation(drawn_on[drawn_on != subject])[: rng.integers(3)]
    pool = np.flatnonzero(np.isin(subjects, [subject, *others]))
    # Each entry comes as soon after its own line as its prerequisites allow.
    needs, place = reference.needs[pool][:, pool].tolil().rows, np.arange(len(pool), dtype=float)
    for entry in TopologicalSorter(dict(enumerate(needs))).static_order():
        place[entry] = max([place[entry], *(place[needs[entry]] + 1e-3)])
    return pool[np.argsort(place)]


def _rewired(needs: NDArray[np.bool_], alike: Floats, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Authors disagree: some edges go, and others come from similar concepts that are taught earlier."""
    rate = rng.uniform(0.2, 0.6)
    needs = needs & (rng.random(needs.shape) > rate)
    for concept in np.flatnonzero(rng.random(len(needs)) < 1.5 * rate)[1:]:
        needs[concept, np.argmax(alike[concept, :concept] + 0.08 * rng.gumbel(size=concept))] = True
    return needs


def _swapped(alike: Floats, rng: np.random.Generator) -> NDArray[np.int64]:
    """Authors also teach related concepts in different orders, so some change places."""
    named = np.arange(len(alike))
    for one in np.flatnonzero(rng.random(len(alike)) < rng.uniform(0.05, 0.25)):
        other = rng.choice(np.argsort(-alike[one])[1:8])
        named[[one, other]] = named[[other, one]]
    return named
