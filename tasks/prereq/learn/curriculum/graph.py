"""The reference curriculum as arrays: a vector for each name, and what each entry rests on."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array

from prereq.core.pairs import Floats
from prereq.core.reach import adjacency
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.learn.curriculum.reference import Entry, direct_edges, entries
from prereq.text.cosines import unit_rows
from prereq.text.vectors import embed


@dataclass(frozen=True)
class Curriculum:
    entries: tuple[Entry, ...]
    needs: csr_array  # true where the column is a direct prerequisite of the row
    hops: csr_array  # the length of the shortest chain from the column's entry to the row's
    spellings: Floats  # a unit vector for each name and alias
    owner: NDArray[np.int64]  # the entry of each spelling
    context: Floats  # per entry, a unit vector of its subject and its neighbours, which tells senses apart

    @cached_property
    def unrelated(self) -> float:
        """The mean cosine of two names."""
        return min(float(np.square(self.spellings.mean(axis=0)).sum()), 0.99)

    @cached_property
    def stages(self) -> Floats:
        return np.array([entry.stage for entry in self.entries], np.float32)


@lru_cache(maxsize=1)
def curriculum(embedding: EmbeddingSettings) -> Curriculum:
    listed = entries()
    needs = adjacency(np.array(direct_edges(listed))[:, ::-1], len(listed))
    owner = np.array([at for at, entry in enumerate(listed) for _ in (entry.name, *entry.aliases)])
    spellings = embed([name for entry in listed for name in (entry.name, *entry.aliases)], embedding)
    subjects, subject = np.unique([entry.subject.replace("-", " ") for entry in listed], return_inverse=True)
    names = spellings[np.searchsorted(owner, np.arange(len(listed)))]
    around = (needs + needs.T + eye_array(len(listed), dtype=bool)).astype(np.float32)
    context = unit_rows(around @ unit_rows(around @ names)) + embed(subjects.tolist(), embedding)[subject] / 3
    return Curriculum(listed, needs, _hops(needs), spellings, owner, unit_rows(context))


def _hops(needs: csr_array) -> csr_array:
    reached = frontier = needs
    hops, length = needs.astype(np.int8), 1
    while (frontier := (frontier @ needs) > reached).nnz:
        reached, length = reached + frontier, length + 1
        hops = hops + length * frontier.astype(np.int8)
    return csr_array(hops)
