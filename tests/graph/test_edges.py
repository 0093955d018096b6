import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from prereq.learn.graph.edges import BOTH_WAYS, CYCLE, DENIED, Edge, choose

PAIRS = st.lists(st.permutations("abcdefg").map(lambda names: tuple(names[:2])), unique=True, max_size=14)


def run(ones, guesses=(), zeros=()):
    kept, dropped = choose(
        [Edge(*pair, 1.0, "given") for pair in ones],
        [Edge(*pair, 0.9, "predicted") for pair in guesses],
        [tuple(pair) for pair in zeros],
    )
    return kept, {edge.prerequisite + edge.dependent: reason for edge, reason in dropped}


def test_nothing_gives_nothing():
    assert choose([], [], []) == ([], [])


def test_each_drop_has_its_reason():
    kept, dropped = run(["ab", "bc", "ca", "xy", "yx"], ["cd", "ce"], ["ad"])
    assert [edge.prerequisite + edge.dependent for edge in kept] == ["ab", "bc", "ce"]
    assert dropped == {"ca": CYCLE, "xy": BOTH_WAYS, "yx": BOTH_WAYS, "cd": DENIED}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PAIRS, PAIRS, PAIRS)
def test_the_graph_is_reduced_and_respects_the_labels(ones, guesses, zeros):
    zeros = [pair for pair in zeros if pair not in ones]
    kept, dropped = run(ones, [pair for pair in guesses if pair not in ones + zeros], zeros)
    graph = nx.DiGraph(edge[:2] for edge in kept)
    assert set(nx.transitive_reduction(graph).edges) == set(graph.edges)
    reach = nx.transitive_closure(graph, reflexive=True)
    assert all(reach.has_edge(a, b) or a + b in dropped for a, b in ones)
    for edge in (edge for edge in kept if edge.origin == "predicted"):
        assert (edge.dependent, edge.prerequisite) not in ones
        assert not any(reach.has_edge(a, edge.prerequisite) and reach.has_edge(edge.dependent, b) for a, b in zeros)
