"""The reference curriculum as arrays: a vector for each name, and what each entry rests on."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from prereq.core.pairs import Floats
from prereq.core.reach import adjacency
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.learn.curriculum.reference import Entry, direct_edges, entries
from prereq.text.cosines import unit_rows
from prereq.text.vectors import embed

_DECAY = 0.6  # per step of a chain
_SAMPLE = 200  # names


@dataclass(frozen=True)
class Curriculum:
    """The matrices cover every entry, and the vectors only those that were asked for."""

    entries: tuple[Entry, ...]
    needs: csr_array  # true where the column is a direct prerequisite of the row
    hops: csr_array  # the length of the shortest chain from the column's entry to the row's
    spellings: Floats  # a unit vector for each name and alias
    owner: NDArray[np.int64]  # the entry of each spelling
    context: Floats  # per spelling, a unit vector of its entry's subject and neighbours, which tells senses apart
    unrelated: float  # the mean cosine of two names

    @cached_property
    def stages(self) -> Floats:
        return np.array([entry.stage for entry in self.entries], np.float32)

    @cached_property
    def nearness(self) -> csr_array:
        """1 for a direct prerequisite, and less with each further step."""
        hops = self.hops
        return csr_array((_DECAY ** (hops.data - 1.0), hops.indices, hops.indptr), hops.shape, np.float32)


@lru_cache(maxsize=2)
def curriculum(embedding: EmbeddingSettings, wanted: tuple[int, ...]) -> Curriculum:
    """`wanted` has places in `entries`, in order."""
    listed, (needs, hops) = entries(), chains()
    chosen = list(wanted)
    owner = np.array([at for at in chosen for _ in (listed[at].name, *listed[at].aliases)])
    spellings = embed([name for at in chosen for name in (listed[at].name, *listed[at].aliases)], embedding)
    names = spellings[np.searchsorted(owner, chosen)]
    around = (needs + needs.T + eye_array(len(listed), dtype=bool)).astype(np.float32)[chosen][:, chosen]
    subject = embed([listed[at].subject.replace("-", " ") for at in chosen], embedding)
    context = unit_rows(unit_rows(around @ unit_rows(around @ names)) + subject / 3)
    sample = embed([entry.name for entry in listed[:: len(listed) // _SAMPLE]], embedding)
    unrelated = min(float(np.square(sample.mean(axis=0)).sum()), 0.99)
    return Curriculum(listed, needs, hops, spellings, owner, context[np.searchsorted(chosen, owner)], unrelated)


@cache
def chains() -> tuple[csr_array, csr_array]:
    """`Curriculum.needs` and `Curriculum.hops`."""
    needs = adjacency(np.array(direct_edges(entries()))[:, ::-1], len(entries()))
    return needs, _hops(needs)


def _hops(needs: csr_array) -> csr_array:
    reached = frontier = needs
    hops, length = needs.astype(np.int8), 1
    while (frontier := (frontier @ needs) > reached).nnz:
        reached, length = reached + frontier, length + 1
        hops = hops + length * frontier.astype(np.int8)
    return csr_array(hops)
