"""What to ask a teacher next, on a review sheet."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Literal

import numpy as np

from prereq.core.pairs import Labels
from prereq.corrections.chains import Pair
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.records import Item, Level
from prereq.serve.guide.release import Release
from prereq.serve.review.aim import aim_at, nearby
from prereq.serve.review.choice import choose_pairs
from prereq.serve.review.doubts import doubtful_concepts
from prereq.serve.review.pool import Open, answered, open_pairs
from prereq.serve.review.records import Candidate, Question

_DOUBTS = 10  # doubtful concepts at most, so that they never crowd out the pairs
_REASONS = """
    select prerequisite_id, dependent_id, list(reason order by rank)
    from (
        select collection, prerequisite_id, dependent_id, reason, min(rank) as rank
        from (from close_call_evidence union all by name from edge_evidence union all by name from need_evidence)
        where collection = $1 and kind <> 'model' and dependent_id in (select unnest($2::varchar[]))
        group by all
    )
    group by all
"""
_SECTIONS = "select id from resources where collection = $1 and kind = 'section'"


def questions(
    release: Release, graph: Graph, targets: Sequence[Item] = (), level: Level | None = None, pairs: int = 50
) -> list[Question]:
    """Doubtful concepts, and then items with their likely prerequisites, `pairs` of those in all."""
    aims = [target.id for target in targets]
    answers = answered(release, graph)
    weights = nearby(graph, aims)
    pool = open_pairs(release, graph, answers, weights)
    chosen = aim_at(graph, weights, pool, pairs) if aims else _spread(release, graph, pool, answers, level, pairs)
    room = 0 if level == "resource" else min(_DOUBTS, pairs // 5)
    doubts = doubtful_concepts(release, graph, aims, answers, room)
    first = [_question(graph, "concept", id, reasons, []) for id, reasons in doubts.items()]
    return first + _describe(release, graph, pool, chosen)


def _spread(
    release: Release, graph: Graph, pool: dict[Pair, Open], answers: dict[Pair, bool], level: Level | None, count: int
) -> list[Pair]:
    """The levels share the count evenly.

    Sections' edges follow from their concepts', so a pair of them is worth a question only where there is no other,
    or where somebody already labels resources.
    """
    pools: dict[str, dict[Pair, Open]] = {"concept": {}, "resource": {}}
    for pair, known in pool.items():
        pools[graph.items[pair[1]].level][pair] = known
    if level is None and pools["concept"] and all(graph.items[after].level == "concept" for _, after in answers):
        sections = {id for (id,) in release.rows(_SECTIONS, graph.collection)}
        pools["resource"] = {pair: known for pair, known in pools["resource"].items() if sections.isdisjoint(pair)}
    ranked = [_most_useful(graph, pools[each], answers, count) for each in ([level] if level else pools)]
    chosen = [pair for pair in chain.from_iterable(zip_longest(*ranked)) if pair][:count]
    return sorted(chosen, key=lambda pair: graph.items[pair[1]].level)


def _most_useful(graph: Graph, pool: dict[Pair, Open], answers: dict[Pair, bool], count: int) -> list[Pair]:
    offered, given = (
        np.array([graph.position[id] for pair in pairs for id in pair], np.int64).reshape(-1, 2)
        for pairs in (pool, answers)
    )
    labels = Labels(given, np.array(list(answers.values()), np.int8), np.ones(len(given), bool))
    chance = np.array([known.chance for known in pool.values()], float)
    pairs = list(pool)
    return [pairs[row] for row in choose_pairs(offered, chance, labels, count)]


def _describe(release: Release, graph: Graph, pool: dict[Pair, Open], chosen: list[Pair]) -> list[Question]:
    groups = defaultdict(list)
    for before, after in chosen:
        groups[after].append(before)
    reasons = {
        (before, after): found for before, after, found in release.rows(_REASONS, graph.collection, list(groups))
    }
    described = []
    for after, befores in groups.items():
        candidates = []
        for item in map(graph.items.__getitem__, befores):
            chance, mentions = pool[item.id, after]
            why = reasons.get((item.id, after), [])
            why += [f"The lessons on “{graph.items[after].title}” name it {mentions} times."] * (mentions > 1)
            candidates.append(Candidate(item.id, item.item, item.title, item.summary, chance, why))
        described.append(_question(graph, "prerequisites", after, [], candidates))
    return described


def _question(
    graph: Graph, kind: Literal["concept", "prerequisites"], id: str, reasons: list[str], candidates: list[Candidate]
) -> Question:
    item = graph.items[id]
    place = next((lesson.place for lesson in graph.lessons.get(id, [])), None)
    return Question(kind, item.level, id, item.item, item.title, item.summary, place, reasons, candidates)
