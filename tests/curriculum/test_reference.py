from collections import Counter
from graphlib import TopologicalSorter

from prereq.learn.curriculum.reference import SUBJECTS, Entry, direct_edges, entries


def test_it_is_broad_and_marked_as_model_written():
    subjects = Counter(entry.subject for entry in entries())
    assert len(subjects) >= 25
    assert subjects.total() >= 6000
    assert {entry.stage for entry in entries()} == set(range(17))
    assert all(file.read_text(encoding="utf-8").startswith("# Model-written") for file in SUBJECTS.iterdir())


def test_its_references_resolve_and_form_no_cycle():
    edges, order = direct_edges(entries()), TopologicalSorter()
    assert len(edges) > 0.999 * sum(len(entry.needs) for entry in entries())
    for prerequisite, dependent in edges:
        order.add(dependent, prerequisite)
    order.prepare()  # raises on a cycle


def test_a_reference_is_to_its_own_subject_unless_it_names_another():
    listed = (
        Entry("algebra", "Function", ("mapping",), 8, ()),
        Entry("programming", "Function", (), 9, ()),
        Entry("programming", "Recursion", (), 11, ("Function", "algebra/Mapping", "algebra/Nothing")),
    )
    assert direct_edges(listed) == [(1, 2), (0, 2)]
