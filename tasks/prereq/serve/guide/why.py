"""Why one item comes before another, or why it does not. Reviewers' names and notes are never read."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from prereq.core.errors import UserError
from prereq.core.links import before_second
from prereq.corrections.chains import Pair, reach, shortest_chain
from prereq.corrections.needs import given_only
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.names import Names
from prereq.serve.guide.records import Evidence, ExplainedEdge, Explanation, Item, Lesson, Level
from prereq.serve.guide.release import Release

CITED = "cited_resource, cited_place, cited_page, cited_start"
# An edit may make an edge of any pair that has evidence.
_EVIDENCE = f"""
    with wanted as (select unnest($2::varchar[]) as prerequisite_id, unnest($3::varchar[]) as dependent_id)
    select prerequisite_id, dependent_id, kind, reason, {CITED}
    from (from edge_evidence union all by name from need_evidence union all by name from close_call_evidence)
    semi join wanted using (prerequisite_id, dependent_id)
    where collection = $1
    group by all order by max(rank), reason
"""
_PAIR = "collection = $1 and prerequisite_id = $2 and dependent_id = $3"
# What is known of a pair that is not itself an edge.
_NOTES = f"""
    select 1, concat('A reviewer said ', if(label = 1, 'yes', 'no'), ' on ' || reviewed_on, '.')
    from reviews where {_PAIR}
    union all
    select 2, if(label = 1, 'It is labelled yes.', 'It is labelled no.')
    from labels where {_PAIR} and origin = 'given' and not is_reviewed
    union all
    select 3, 'Its edge was left out: ' || reason from dropped_edges where {_PAIR}
    union all
    select 4, printf('The model gives it a probability of %.2f.', score) from close_calls where {_PAIR}
    union all
    select distinct 4 + rank, reason from (from close_call_evidence union all from need_evidence)
    where {_PAIR} and kind not in ('review', 'label')
    order by all
"""
_UNPUBLISHED = Evidence("model", "It came with a change since the last run. The next run finds its evidence.")


def explain(release: Release, graph: Graph, prerequisite: str, dependent: str, level: Level | None) -> Explanation:
    first, last = find_pair(graph.names, prerequisite, dependent, level)
    for item in (last, first):
        graph.check_open(item.title, item.id not in graph.withheld)
    forwards = _chain(graph, first.id, last.id)
    chain = forwards or _chain(graph, last.id, first.id)
    notes = []
    if len(forwards) != 1 and not graph.is_approved_only:  # the notes tell of the draft
        notes = [evidence.reason for evidence in _pending_verdict(graph, (first.id, last.id))]
        notes += [note for _, note in release.rows(_NOTES, graph.collection, first.id, last.id)]
    evidence = evidence_for(release, graph, chain)
    return Explanation(
        level=first.level,
        prerequisite=first.item,
        dependent=last.item,
        prerequisite_id=first.id,
        dependent_id=last.id,
        relation="none" if not chain else "reverse" if not forwards else "direct" if len(chain) == 1 else "indirect",
        chain=[_explained(graph, pair, evidence[pair] or [_UNPUBLISHED]) for pair in chain],
        notes=notes,
    )


def find_pair(names: Names, prerequisite: str, dependent: str, level: Level | None) -> tuple[Item, Item]:
    last = names.find(dependent, level, prefer=names.find(prerequisite, level).level)
    first = names.find(prerequisite, level, prefer=last.level)
    if first.level != last.level:
        raise UserError(f"“{first.item}” is a {first.level} and “{last.item}” a {last.level}. Give two of one kind.")
    if first is last:
        raise UserError(f"Both names mean “{first.item}”.")
    return first, last


def evidence_for(release: Release, graph: Graph, pairs: Sequence[Pair]) -> dict[Pair, list[Evidence]]:
    found = defaultdict(list, {pair: _pending_verdict(graph, pair) for pair in pairs})
    ends = [[pair[end] for pair in pairs] for end in (0, 1)]
    for before, after, kind, reason, *cited in release.rows(_EVIDENCE, graph.collection, *ends):
        # An edit since the release may have confirmed a prediction, or withdrawn a review.
        need = graph.lists.get(after, {}).get(before)
        is_stale = need and graph.pending and kind == ("model" if need.origin == "given" else "review")
        if not is_stale:
            found[before, after].append(Evidence(kind, reason, cited_lesson(graph, *cited)))
    return found


def cited_lesson(
    graph: Graph, resource: str | None, place: str, page: int | None, start: float | None
) -> Lesson | None:
    if not (found := graph.names.matches(resource, "resource") if resource else []):
        return None
    whole = graph.lessons[found[0].id][0]
    url = f"{before_second(whole.url)}{int(start)}" if whole.url and start is not None else whole.url
    return replace(whole, place=place, page=page, printed_page=None, start=start, url=url)


def _pending_verdict(graph: Graph, pair: Pair) -> list[Evidence]:
    if pair not in graph.verdicts:
        return []
    return [Evidence("review", f"A reviewer said {'yes' if graph.verdicts[pair] else 'no'} since the last run.")]


def _chain(graph: Graph, first: str, last: str) -> list[Pair]:
    """The shortest chain of given edges, or failing that of any edges."""
    earlier = {id: graph.edges[id] for id in reach(graph.edges, [last])}
    return shortest_chain(given_only(earlier), first, last) or shortest_chain(earlier, first, last)


def _explained(graph: Graph, pair: Pair, evidence: list[Evidence]) -> ExplainedEdge:
    before, after = (graph.items[id] for id in pair)
    edge = graph.edges[after.id][before.id]
    reasons = [each.reason for each in evidence]
    return ExplainedEdge(before.item, after.item, *pair, edge.score, edge.origin, edge.certainty, reasons, evidence)
