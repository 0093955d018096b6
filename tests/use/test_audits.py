import networkx as nx


def physics(warehouse, columns, view):
    return warehouse.sql(f"select {columns} from {view} where collection = 'physics' order by all").fetchall()


def test_misordered_resources(warehouse):
    assert physics(warehouse, "resource, prerequisite, concept, needed_concept", "misordered_resources") == [
        ("v2", "v1", "Acceleration", "Velocity"),
        ("v2", "v1", None, None),
    ]


def test_untaught_concepts(warehouse):
    assert physics(warehouse, "concept, needed_by, mentioned_by", "untaught_concepts") == [
        ("Mass", ["Force"], ["v2"]),
        ("Vector", ["Velocity"], []),
    ]


def test_retirement_spares_a_concept_that_is_taught_elsewhere(warehouse):
    impact = physics(warehouse, "resource, item, effect", "retirement_impact")
    assert [row[1:] for row in impact if row[0] == "v2"] == [
        ("Acceleration", "taught nowhere else"),
        ("s1", "needs it"),
    ]


def test_bottlenecks_count_as_networkx_does(warehouse):
    graph = nx.DiGraph(warehouse.sql("select prerequisite, dependent from edges_at('random', 'concept')").fetchall())
    query = "select concept, all_dependents, direct_dependents from bottleneck_concepts where collection = 'random'"
    found = warehouse.sql(query + " order by rank").fetchall()
    assert found == [(name, len(nx.descendants(graph, name)), graph.out_degree(name)) for name, _, _ in found]
    assert found[0][1] == max(len(nx.descendants(graph, name)) for name in graph)


def test_edge_changes(warehouse):
    assert physics(warehouse, "change, prerequisite, dependent", "edge_changes") == [
        ("gained", "Speed", "Velocity"),
        ("lost", "Speed", "Heat"),
    ]


def test_calibration_puts_a_score_of_one_in_the_top_band(warehouse):
    assert physics(warehouse, "band, pairs, share_true", "calibration") == [(0.1, 1, 0.0), (0.9, 2, 0.5)]


def test_depth_is_the_longest_chain(warehouse):
    graph = nx.DiGraph(warehouse.sql("select prerequisite, dependent from edges_at('random', 'concept')").fetchall())
    depths = dict(warehouse.sql("select item, depth from best_lessons('random', 'concept')").fetchall())
    expected = {name: depth for depth, names in enumerate(nx.topological_generations(graph)) for name in names}
    assert depths == dict.fromkeys(depths, 0) | expected
