"""Finds the proposed concepts that may be no concepts at all."""

from prereq.corrections.chains import Pair, reach
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.release import Release

_SURE = 0.5
_DOUBTFUL = "select id, confidence from concepts where collection = $1 and origin = 'proposed' and confidence < $2"


def doubtful_concepts(
    release: Release, graph: Graph, targets: list[str], answers: dict[Pair, bool], count: int
) -> dict[str, list[str]]:
    """Those that most rests on, each with its reasons. Given targets, only steps on their paths."""
    vouched = {id for pair, label in answers.items() if label for id in pair} | graph.corrected | set(targets)
    vouched |= {id for id, item in graph.items.items() if item.status == "approved"}
    scope = reach(graph.needs, targets) if targets else graph.items.keys()
    confidence = {
        id: value for id, value in release.rows(_DOUBTFUL, graph.collection, _SURE) if id in scope and id not in vouched
    }
    users = {id: [graph.items[after].title for after in graph.leads_to[id] if after in scope] for id in confidence}
    ranked = sorted((id for id in users if users[id]), key=lambda id: ((confidence[id] - _SURE) * len(users[id]), id))
    return {
        id: [f"It was proposed with a confidence of {confidence[id]:.2f}.", f"It comes before {_some(users[id])}."]
        for id in ranked[:count]
    }


def _some(titles: list[str]) -> str:
    more = f" and {len(titles) - 3} more" if len(titles) > 3 else ""
    return ", ".join(f"“{title}”" for title in titles[:3]) + more
