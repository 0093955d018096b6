from itertools import permutations

import networkx as nx
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from prereq.core import lake
from prereq.core.settings.edges import EdgeSettings
from prereq.learn.graph.edges import DENIED, Edge
from prereq.learn.graph.paths import choose_paths
from prereq.learn.graph.selection import Chances
from prereq.learn.graph.step import draw

NAMES = "abcdefgh"
PAIRS = st.permutations(NAMES).map(lambda names: names[0] + names[1])


def matrix(values):
    dense = np.zeros((len(NAMES), len(NAMES)), np.float32)
    for (a, b), value in values.items():
        dense[NAMES.index(b), NAMES.index(a)] = value
    return csr_array(dense)


def run(chain, direct=None, ones=(), zeros=()):
    chances = Chances(matrix(chain), matrix(direct or {}), np.zeros(len(NAMES), np.int64))
    kept, dropped = choose_paths(NAMES, chances, [Edge(*pair, 1.0, "given") for pair in ones], list(map(tuple, zeros)))
    return {edge[0] + edge[1] for edge in kept}, {edge[0] + edge[1]: reason for edge, reason in dropped}


def test_a_path_is_drawn_though_no_single_pair_is_probable():
    assert run({"ab": 0.4, "bc": 0.4, "ac": 0.4, "ad": 0.02}, {"ab": 0.1, "bc": 0.1})[0] == {"ab", "bc"}


def test_a_prerequisite_is_refused_for_the_unneeded_steps_that_it_brings():
    """h may need f and g alike, but f rests on five things that h has no use for."""
    long_path = {a + b: 0.4 for a, b in permutations("abcdef", 2) if a < b}
    edges, _ = run(long_path | {"fh": 0.3, "gh": 0.3})
    assert {edge for edge in edges if edge[1] == "h"} == {"gh"}


def test_a_marginal_step_becomes_an_edge_only_if_it_looks_direct():
    chain = {"ac": 0.6, "bc": 0.25}
    assert run(chain)[0] == {"ac"}
    assert run(chain, {"bc": 0.3})[0] == {"ac", "bc"}


def test_a_given_step_does_not_cost_later_items_their_path():
    assert run({"ef": 0.6}, ones=["ab", "bc", "cd", "de"])[0] >= {"ef"}


def test_a_denial_cuts_the_weakest_edge_and_the_rest_of_the_path_stays():
    edges, dropped = run({"ac": 0.9, "bc": 0.9, "cd": 0.6, "bd": 0.55}, zeros=["ad"])
    assert edges == {"ac", "bc", "bd"}
    assert dropped == {"cd": DENIED}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.dictionaries(PAIRS, st.floats(0.01, 0.99)), st.sets(PAIRS, max_size=5), st.sets(PAIRS, max_size=5))
def test_the_graph_is_reduced_and_respects_the_labels(chain, ones, zeros):
    ones, zeros = sorted(ones), sorted(zeros - ones)
    edges, dropped = run({pair: v for pair, v in chain.items() if pair not in ones + zeros}, None, ones, zeros)
    graph, labelled = nx.DiGraph(map(tuple, edges)), nx.DiGraph(map(tuple, ones))
    assert set(nx.transitive_reduction(graph).edges) == set(graph.edges)
    reach, implied = nx.transitive_closure(graph), nx.transitive_closure(labelled)
    assert all(reach.has_edge(*pair) or pair in dropped for pair in ones)
    assert not any(reach.has_edge(*pair) and not implied.has_edge(*pair) for pair in zeros)


@pytest.mark.parametrize(
    ("model", "threshold", "expected"),
    [
        ("combined", None, {"ab": "confirmed", "bc": "likely", "de": "doubtful"}),
        ("combined", 0.6, {"ab": "confirmed", "bc": "likely"}),
        ("combined", 0.9, {"ab": "confirmed"}),
        ("rules", None, {"ab": "confirmed"}),
    ],
)
def test_edges_carry_their_certainty_and_a_threshold_keeps_its_meaning(tmp_path, model, threshold, expected):
    def pair(ends):
        return {"level": "concept", "prerequisite": ends[0], "dependent": ends[1], "model": model}

    scores = [pair(ends) | {"overall": v, "direct": 0} for ends, v in {"bc": 0.8, "de": 0.4, "ef": 0.02}.items()]
    lake.write(tmp_path, "scores", "c", scores)
    lake.write(tmp_path, "models", "c", [pair("ab") | {"is_default": True}])
    lake.write(tmp_path, "concepts", "c", [{"concept": name} for name in NAMES])
    lake.write(tmp_path, "resources", "c", [])
    label = pair("ab") | {"label": 1, "origin": "given", "is_reviewed": False}
    pq.write_table(pa.Table.from_pylist([label]).drop("model"), tmp_path / "labels.parquet")
    draw("c", tmp_path, EdgeSettings(threshold=threshold), tmp_path)
    assert {r["prerequisite"] + r["dependent"]: r["certainty"] for r in lake.read(tmp_path, "edges")} == expected
