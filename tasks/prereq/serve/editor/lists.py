"""One item's list as a teacher sees it: what is on it, and what is likeliest to be missing."""

from msgspec import Struct

from prereq.corrections.chains import reach
from prereq.corrections.needs import Source
from prereq.serve.guide.edited import Edited
from prereq.serve.guide.release import Release
from prereq.serve.guide.why import evidence_for

_CANDIDATES = 10
_TELLING = ("description", "passage", "language_model", "curriculum")


class Entry(Struct):
    """A prerequisite that is on the list, with who put it there, or a candidate, whose `decided_by` is null."""

    id: str
    item: str
    score: float
    decided_by: Source | None
    is_on_path: bool
    reason: str | None


def list_of(release: Release, edited: Edited, name: str) -> list[Entry]:
    graph = edited.graph()
    id = graph.names.find(name).id
    listed = graph.lists[id]
    others: dict[str, float] = {}
    for before, score in edited.stored.candidates.get(id, {}).items():
        before = before if before in graph.items else graph.redirects.get(before, id)
        if before != id and before not in listed and len(others) < _CANDIDATES:
            others.setdefault(before, score)
    path = reach(graph.needs, [id])
    evidence = evidence_for(release, graph, [(before, id) for before in [*listed, *others]])

    def entry(before: str, score: float, source: Source | None) -> Entry:
        reason = next((each.reason for each in evidence[before, id] if each.kind in _TELLING), None)
        return Entry(before, graph.items[before].item, score, source, before in path, reason)

    on_it = [entry(before, need.score, need.source) for before, need in listed.items()]
    return on_it + [entry(before, score, None) for before, score in others.items()]
