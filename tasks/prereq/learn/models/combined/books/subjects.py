"""Sorts a collection's books and courses into subjects. Each is judged alone, so an unrelated book changes nothing."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.learn.concepts.books import FEWEST_CONCEPTS, subject_of_books
from prereq.learn.models.evidence import Coverings, Evidence, Items


@dataclass(frozen=True)
class Subject:
    members: NDArray[np.int64]  # its concepts' numbers in the collection, in order
    is_own: NDArray[np.bool_]  # or else another subject has more to say of a word that both teach, and gets its edges
    concepts: Items
    resources: Items  # in reading order
    coverings: Coverings  # numbered within the subject


def subjects(evidence: Evidence) -> list[Subject]:
    """A concept is the own of one at most: none if its lessons have no place in a book or course."""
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
    for subject in np.flatnonzero(np.bincount(of_concept + 1)[1:] >= FEWEST_CONCEPTS):
        read, here = reading_order[of_resource[reading_order] == subject], of_resource[covered.pairs[:, 0]] == subject
        members = np.unique(covered.pairs[here & np.isfinite(covered.rank), 1])
        own = covered.where(here & np.isin(covered.pairs[:, 1], members))
        place = np.zeros(len(resources), np.int64)
        place[read] = np.arange(len(read))
        pairs = np.column_stack([place[own.pairs[:, 0]], np.searchsorted(members, own.pairs[:, 1])])
        items = concepts.take(members), resources.take(read)
        found.append(Subject(members, of_concept[members] == subject, *items, replace(own, pairs=pairs)))
    return found


def _related_books(covered: Coverings, book_of: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """A subject for each book."""
    books, lessons = book_of.max() + 1, covered.pairs[np.isfinite(covered.rank)]
    teaches = csr_array((np.ones(len(lessons)), (book_of[lessons[:, 0]], lessons[:, 1])), (books, size)).sign()
    return subject_of_books(teaches, _mentions(covered, book_of, size))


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
