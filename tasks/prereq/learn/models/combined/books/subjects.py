"""Sorts a collection's books and courses into subjects. Each is judged alone, so an unrelated book changes nothing."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from prereq.learn.models.evidence import Coverings, Evidence, Items

_IN_USE = 3  # mentions from which a book uses a concept
# Two books are of one subject if either uses this share of the concepts that the other teaches. Unrelated books share
# about a tenth, through words such as "Value".
_RELATED = 0.27
_FEWEST_CONCEPTS = 10  # with fewer, a book joins the one that is most like it, and a subject is too small to judge


@dataclass(frozen=True)
class Subject:
    members: NDArray[np.int64]  # its concepts' numbers in the collection, in order
    concepts: Items
    resources: Items  # in reading order
    coverings: Coverings  # numbered within the subject


def subjects(evidence: Evidence) -> list[Subject]:
    """A concept is in one at most: none if its lessons have no place in a book or course."""
    concepts, resources = evidence.items["concept"], evidence.items["resource"]
    is_placed = np.isfinite(resources.position)
    covered = evidence.coverings.where(is_placed[evidence.coverings.pairs[:, 0]])
    if not len(covered.pairs):
        return []
    of_book = _related_books(covered, resources.series, len(concepts))
    of_resource = np.where(is_placed, of_book[resources.series], -1)
    of_concept = _homes(covered, of_resource, len(concepts))
    reading_order = np.lexsort([resources.position, resources.series, resources.stages])
    found = []
    for subject in np.flatnonzero(np.bincount(of_concept + 1)[1:] >= _FEWEST_CONCEPTS):
        members, read = np.flatnonzero(of_concept == subject), reading_order[of_resource[reading_order] == subject]
        own = covered.where(
            (of_resource[covered.pairs[:, 0]] == subject) & (of_concept[covered.pairs[:, 1]] == subject)
        )
        place = np.zeros(len(resources), np.int64)
        place[read] = np.arange(len(read))
        pairs = np.column_stack([place[own.pairs[:, 0]], np.searchsorted(members, own.pairs[:, 1])])
        found.append(Subject(members, concepts.take(members), resources.take(read), replace(own, pairs=pairs)))
    return found


def _related_books(covered: Coverings, book_of: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """A subject for each book."""
    books, lessons = book_of.max() + 1, covered.pairs[np.isfinite(covered.rank)]
    teaches = csr_array((np.ones(len(lessons)), (book_of[lessons[:, 0]], lessons[:, 1])), (books, size)).sign()
    uses = (_mentions(covered, book_of, size) >= _IN_USE).astype(np.float32)
    counts, shared = teaches.sum(axis=1), (teaches @ uses.T).tocoo()
    is_close = (shared.data >= _RELATED * counts[shared.row]) & (counts[shared.row] >= _FEWEST_CONCEPTS)
    small = np.flatnonzero(counts < _FEWEST_CONCEPTS)
    alike = (_mentions(covered, book_of, size).sign()[small] @ teaches.T).tolil()
    alike[np.arange(len(small)), small] = 0
    small, nearest = (each[alike.sum(axis=1) > 0] for each in (small, alike.tocsr().argmax(axis=1)))
    ends = np.append(shared.row[is_close], small), np.append(shared.col[is_close], nearest)
    return connected_components(csr_array((np.ones(len(ends[0])), ends), (books, books)), directed=False)[1]


def _homes(covered: Coverings, group_of: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """For each concept, the group of resources that names it most among those with a lesson on it, or -1."""
    lessons = covered.pairs[np.isfinite(covered.rank)]
    group, concept = group_of[lessons[:, 0]], lessons[:, 1]
    home = np.full(size, -1)
    if len(lessons):
        order = np.lexsort([group, -_mentions(covered, group_of, size)[group, concept]])
        taught, first = np.unique(concept[order], return_index=True)
        home[taught] = group[order][first]
    return home


def _mentions(covered: Coverings, group_of: NDArray[np.int64], size: int) -> csr_array:
    cells = group_of[covered.pairs[:, 0]], covered.pairs[:, 1]
    return csr_array((covered.mentions, cells), (group_of.max() + 1, size), np.float32)
