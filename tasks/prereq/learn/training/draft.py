"""The draft: each item's chosen direct prerequisites and its next likeliest, before a teacher has a say."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from prereq.core.pairs import Labels, Level, Pairs
from prereq.core.reach import adjacency, bounded_closure, holds, pairs_of, values_at
from prereq.learn.models.combined.matrices import marked, strongest
from prereq.learn.models.evidence import Evidence
from prereq.learn.training import tables
from prereq.learn.training.selection import Chances, select

_CANDIDATES: dict[Level, int] = {"concept": 12, "resource": 6}


def draft(scores: pa.Table, evidence: Evidence, level: Level, threshold: float | None) -> pa.Table:
    """The rows of `draft` for one level, from its default model's rows of `scores`."""
    names, labels = pa.array(evidence.items[level].names, pa.string()), evidence.labels[level]
    size, labels = len(names), labels.where(labels.given)
    # The baseline has nothing to say of a pair that the labels leave open.
    scores = scores.filter(pc.field("model") != "rules")
    ends = np.column_stack([pc.index_in(scores[end], names).to_numpy() for end in ("dependent", "prerequisite")])
    needed, direct = (marked(ends, size, scores[column].to_numpy()) for column in ("overall", "direct"))

    given, denied = _without_cycles(labels, size), labels.pairs[labels.label == 0]
    implied = bounded_closure(labels, size)
    is_open = ~holds(implied + adjacency(labels.pairs, size), ends[:, ::-1])
    unsettled = marked(ends[is_open], size)
    chances = Chances(csr_array(needed * unsettled), csr_array(direct * unsettled), implied.sum(axis=0))
    chosen = adjacency(select(chances, given, denied, threshold)[:, ::-1], size)

    listed = pairs_of(chosen + strongest(csr_array(direct + needed / 100), _CANDIDATES[level]).astype(bool))
    columns = {"score": values_at(needed, listed), "direct": values_at(direct, listed)}
    return tables.of_pairs("draft", evidence, level, listed[:, ::-1], columns | {"is_chosen": holds(chosen, listed)})


def _without_cycles(labels: Labels, size: int) -> Pairs:
    """The given 1s that are on no cycle."""
    ones = labels.pairs[labels.label == 1]
    _, component = connected_components(adjacency(ones, size), connection="strong")
    return ones[component[ones[:, 0]] != component[ones[:, 1]]]
