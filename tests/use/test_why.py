from itertools import pairwise

import networkx as nx

PHYSICS = ("--collection", "physics")


def reasons(prereq, first, second):
    answer = prereq("why", first, second, *PHYSICS, "--json")
    assert answer["relation"] == "direct"
    return answer["chain"][0]["reasons"]


def test_a_predicted_edge_shows_its_sentence_pages_and_clicks(prereq):
    assert reasons(prereq, "Force", "Work (physics)") == [
        "Predicted, with a probability of 0.83. No label or review confirms it.",
        "“Work” (textbooks/b.pdf, pages 12-14) teaches “Work (physics)” and uses “Force”: “A force does work.”",
        "Wikipedia readers went from “Work (physics)” back to “Force” 1,234 times, "
        "and the other way too rarely to count.",
    ]


def test_a_given_edge_shows_its_row_description_and_timestamp(prereq):
    assert reasons(prereq, "Velocity", "Acceleration") == [
        "Labelled yes in concept_labels.csv, row 4.",
        "The description of “Acceleration” says: “It tells how fast velocities change.”",
        "“Newton's laws” (videos/v2.mp4 at 1:05) teaches “Acceleration” and uses “Velocity”: "
        "“Acceleration is a change in velocity.”",
    ]


def test_reviews_say_when_on_both_sides_but_not_who(prereq):
    assert sorted(reasons(prereq, "Mass", "Force")[:2]) == [
        "A reviewer said no on 2026-03-01.",
        "A reviewer said yes on 2026-03-02.",
    ]


def test_an_edge_between_videos_names_the_concept_that_joins_them(prereq):
    _, assumed, quoted, *_ = reasons(prereq, "v1", "v2")
    assert assumed == "It assumes what the prerequisite teaches: “Velocity”."
    assert "at 1:05) uses “Velocity”, which the prerequisite teaches" in quoted


def test_a_pair_that_is_no_edge_shows_its_chain_or_what_is_known(prereq):
    text = prereq("why", "Speed", "Force", *PHYSICS)
    assert [line for line in text.splitlines() if "->" in line] == [
        "Speed -> Velocity (confirmed)",
        "Velocity -> Acceleration (confirmed)",
        "Acceleration -> Force (confirmed)",
    ]
    assert prereq("why", "Force", "Speed", *PHYSICS).startswith("It is the other way round")
    assert prereq("why", "Heat", "Speed", *PHYSICS, "--json")["notes"] == ["It is labelled no."]
    doubtful = prereq("why", "Work (physics)", "Heat", *PHYSICS, "--json")
    assert (doubtful["relation"], doubtful["notes"]) == ("none", ["The model gives it a probability of 0.40."])


def test_the_chain_is_the_shortest_of_given_edges_where_there_is_one(prereq, warehouse):
    edges = warehouse.sql(
        "select prerequisite, dependent, origin from edges_at('random', 'concept') order by all"
    ).fetchall()
    whole = nx.DiGraph(edge[:2] for edge in edges)
    given = nx.DiGraph(edge[:2] for edge in edges if edge[2] == "given")
    first, last, length = next(
        (first, last, length)
        for first, lengths in nx.all_pairs_shortest_path_length(given)
        for last, length in lengths.items()
        if length > nx.shortest_path_length(whole, first, last)
    )
    chain = prereq("why", first, last, "--collection", "random", "--json")["chain"]
    assert [edge["origin"] for edge in chain] == ["given"] * length
    assert all(before["dependent"] == after["prerequisite"] for before, after in pairwise(chain))


def test_every_edge_has_a_strongest_reason(warehouse):
    query = (
        "from edges anti join (from edge_evidence where rank = 1) using (collection, level, prerequisite, dependent)"
    )
    assert warehouse.sql(query).fetchall() == []


def test_a_pair_that_makes_no_sense_is_refused(prereq):
    assert "Give two of one kind" in prereq("why", "Force", "v1", *PHYSICS, fails=True)
    assert "Both names mean “Force”" in prereq("why", "Force", "push", *PHYSICS, fails=True)


def test_odd_names_stay_text(prereq, odd_names):
    text = prereq("why", odd_names[0], odd_names[4], "--collection", "odd")
    assert all(f"\n{first} -> {second} " in text for first, second in pairwise(odd_names[:5]))
