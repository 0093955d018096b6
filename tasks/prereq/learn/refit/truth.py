"""A book's reference graph, carried over to the concepts that were found in the book."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.learn.models.combined.matrices import marked, scaled
from prereq.learn.models.evidence import Items
from prereq.text.mentions import unqualified
from prereq.text.names import match_key


@dataclass(frozen=True)
class ReferenceGraph:
    concepts: list[list[str]]  # each one's names
    opinions: list[list[tuple[int, int]]]  # one or more lists of (prerequisite, dependent), as places in `concepts`


@dataclass(frozen=True)
class Truth:
    """Each matrix has a row per dependent."""

    is_listed: NDArray[np.bool_]  # whether the reference has the concept
    direct: csr_array  # the share of the opinions by which nothing that was found lies between the two
    needed: csr_array  # 1 if any opinion has a chain


def truth_of(reference: ReferenceGraph, concepts: Items) -> Truth:
    meaning, size = _meanings(reference.concepts, concepts), len(reference.concepts)
    is_missed = meaning.sum(axis=0) == 0
    direct, needed = [], []
    for edges in reference.opinions:
        needs = marked(np.array(edges, np.int64).reshape(-1, 2)[:, ::-1], size).sign()
        reach, bridged = (
            _closure(needs, needs),
            scaled(_closure(needs, scaled(needs, rows=is_missed)), columns=~is_missed),
        )
        direct.append((needs + (bridged > bridged @ reach)).sign())
        needed.append(reach)
    found = (csr_array(meaning @ each @ meaning.T) for each in (sum(direct) / len(direct), sum(needed).sign()))
    return Truth(meaning.sum(axis=1) > 0, *found)


def _meanings(listed: Sequence[Sequence[str]], concepts: Items) -> csr_array:
    """1 where the row's concept is the column's of the reference. Names count before aliases, and each is used once."""

    def key(name: str) -> str:
        return match_key(unqualified(name))

    place = {key(name): at for at, names in enumerate(listed) for name in names[1:]}
    place |= {key(names[0]): at for at, names in enumerate(listed)}
    spelt = [*enumerate(concepts.titles), *((at, name) for at, names in enumerate(concepts.aliases) for name in names)]
    meant: dict[int, int] = {}
    for concept, name in spelt:
        if concept not in meant and key(name) in place and place[key(name)] not in meant.values():
            meant[concept] = place[key(name)]
    cells = list(meant), list(meant.values())
    return csr_array((np.ones(len(meant), np.float32), cells), (len(concepts), len(listed)))


def _closure(start: csr_array, step: csr_array) -> csr_array:
    reached = start
    while (further := (reached + reached @ step).sign()).nnz > reached.nnz:
        reached = further
    return reached
