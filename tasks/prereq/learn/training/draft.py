"""The draft: each item's chosen direct prerequisites and its next likeliest, before a teacher has a say."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from prereq.core.pairs import Labels, Level, Pairs
from prereq.core.reach import adjacency, bounded_closure, holds, pairs_of, values_at
from prereq.learn.models.combined.books.model import NEGLIGIBLE
from prereq.learn.models.combined.books.subjects import subjects
from prereq.learn.models.combined.matrices import marked, scaled, strongest
from prereq.learn.models.evidence import Evidence
from prereq.learn.training import tables
from prereq.learn.training.refinement import refine
from prereq.learn.training.selection import select

_CANDIDATES: dict[Level, int] = {"concept": 12, "resource": 6}
# A step that is on the path anyway is listed too, and so is a key step, if it is this likely to be direct and needed.
_DIRECT, _NEEDED = 0.15, 0.6


class Probabilities(NamedTuple):
    """A row per dependent."""

    needed: csr_array
    direct: csr_array


class _Known(NamedTuple):
    """What the labels say, with a row per dependent."""

    given: csr_array  # the 1s that are on no cycle
    denied: csr_array
    implied: csr_array  # given as 1, or joined by a chain of them
    is_open: NDArray[np.bool_]  # per item, whether its list has yet to be approved

    def unsettled(self, values: csr_array) -> csr_array:
        return scaled(csr_array(values - values * (self.implied + self.denied)), rows=self.is_open)


def draft(
    scores: pa.Table, evidence: Evidence, level: Level, threshold: float | None, unlabelled: Probabilities | None = None
) -> pa.Table:
    """The rows of `draft` for one level, from its default model's rows of `scores`.

    Where labels settle a pair, the draft has what the model makes of it `unlabelled`, so that a label can be undone.
    """
    size, labels = len(evidence.items[level]), evidence.labels[level]
    known = _known(labels.where(labels.given), ~evidence.is_approved(level))
    found = _listable(_probabilities(scores, evidence.items[level].names), evidence, level, threshold)
    groups = (
        [each.members[each.is_own] for each in subjects(evidence)] if level == "concept" and threshold is None else []
    )
    chosen, (needed, direct) = _chosen(found, known, groups, threshold), map(known.unsettled, found)
    if unlabelled:
        own, nothing = _listable(unlabelled, evidence, level, threshold), csr_array((size, size), dtype=bool)
        own_choice = _chosen(own, _Known(nothing, nothing, nothing, np.ones(size, bool)), groups, threshold)
        needed, direct = (rest + each - known.unsettled(each) for rest, each in zip((needed, direct), own, strict=True))
        settled = csr_array(own_choice > known.unsettled(own_choice.astype(np.float32)))
        chosen = chosen + _acyclic(settled, chosen, direct)

    listed = pairs_of(chosen + strongest(csr_array(direct + needed / 100), _CANDIDATES[level]).astype(bool))
    columns = {"score": values_at(needed, listed), "direct": values_at(direct, listed)}
    return tables.of_pairs("draft", evidence, level, listed[:, ::-1], columns | {"is_chosen": holds(chosen, listed)})


def _probabilities(scores: pa.Table, names: list[str]) -> Probabilities:
    scores = scores.filter(pc.field("model") != "rules")  # it has nothing to say of a pair that the labels leave open
    ends = [pc.index_in(scores[end], pa.array(names, pa.string())).to_numpy() for end in ("dependent", "prerequisite")]
    return Probabilities(
        *(marked(np.column_stack(ends), len(names), scores[column].to_numpy()) for column in ("overall", "direct"))
    )


def _listable(found: Probabilities, evidence: Evidence, level: Level, threshold: float | None) -> Probabilities:
    """Less the hopeless pairs, and those of a concept that a teacher added and that no text describes or names."""
    is_founded, covered = np.ones(found.needed.shape[0]), evidence.coverings
    if level == "concept":
        is_founded[np.setdiff1d(evidence.added, covered.pairs[covered.mentions > 0, 1])] = 0
    kept = scaled(found.needed > min(NEGLIGIBLE, threshold or 1), is_founded, is_founded)
    return Probabilities(*(csr_array(each * kept) for each in found))


def _known(labels: Labels, is_open: NDArray[np.bool_]) -> _Known:
    size = len(is_open)
    ones, zeros = (labels.pairs[labels.label == label, ::-1] for label in (1, 0))
    implied = csr_array(bounded_closure(labels, size).T + adjacency(ones, size))
    return _Known(adjacency(ones[_cycles(ones, size) < 0], size), adjacency(zeros, size), implied, is_open)


def _chosen(
    found: Probabilities, known: _Known, subjects: list[NDArray[np.int64]], threshold: float | None
) -> csr_array:
    """No pair that the labels settle is chosen."""
    size, (needed, direct) = len(known.is_open), map(known.unsettled, found)
    chosen = adjacency(select(needed, direct, known.implied.sum(axis=1), known.given, known.denied, threshold), size)
    for members in subjects:
        before, *rest = (each[members][:, members] for each in (chosen, known.given, *found, known.denied))
        after = refine(before, *rest, is_open=known.is_open[members])
        chosen = (chosen > adjacency(members[pairs_of(before)], size)) + adjacency(members[pairs_of(after)], size)
    # A subject is refined alone, which can close a cycle through a concept outside it.
    chosen = _acyclic(csr_array(chosen > known.implied), known.given, direct)
    edges = pairs_of(chosen + known.given)
    on_path = bounded_closure(Labels(edges, np.ones(len(edges), np.int8), np.ones(len(edges), bool)), size)
    return csr_array(chosen + on_path * (direct >= _DIRECT) * (needed >= _NEEDED))


def _acyclic(edges: csr_array, fixed: csr_array, direct: csr_array) -> csr_array:
    """The edges, less the least direct of those on each cycle that they would form with the fixed ones."""
    pairs, others, size = pairs_of(edges), pairs_of(fixed), edges.shape[0]
    weakest_first = pairs[np.argsort(values_at(direct, pairs), kind="stable")]
    while True:
        cycle = _cycles(np.vstack([weakest_first, others]), size)[: len(weakest_first)]
        numbers, first = np.unique(cycle, return_index=True)
        if not (numbers >= 0).any():
            return adjacency(weakest_first, size)
        weakest_first = np.delete(weakest_first, first[numbers >= 0], axis=0)


def _cycles(pairs: Pairs, size: int) -> NDArray[np.int64]:
    """For each pair, a number for the tangle of cycles that it is in, or -1."""
    first, second = connected_components(adjacency(pairs, size), connection="strong")[1][pairs.T]
    return np.where(first == second, first, -1)
