"""Why one item comes before another, or why it does not."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from prereq.core.errors import UserError
from prereq.serve.guide.lookup import Catalogue, Item
from prereq.serve.live import Row, fetch

_PAIR = "collection = $1 and level = $2 and prerequisite = $3 and dependent = $4"
_EVIDENCE = """
    select prerequisite, dependent, reason from edge_evidence
    where collection = $1 and level = $2 and prerequisite in (select unnest($3::varchar[]))
    order by rank
"""
# What is known of a pair that is not itself an edge.
_NOTES = f"""
    select 1, concat(coalesce(reviewer, 'A reviewer'), if(label = 1, ' said yes', ' said no'), ' on ' || reviewed_on,
        coalesce(': “' || nullif(note, '') || '”', '.'))
    from reviews where {_PAIR}
    union all
    select 2, if(label = 1, 'It is labelled yes.', 'It is labelled no.')
    from labels where {_PAIR} and origin = 'given' and not is_reviewed
    union all
    select 3, 'Its edge was left out: ' || reason from dropped_edges where {_PAIR}
    union all
    select 4, printf('The model gives it a probability of %.2f.', score) from close_calls where {_PAIR}
    union all
    select 4 + rank, reason from close_call_evidence where {_PAIR} and kind not in ('review', 'label')
    order by all
"""
_HEADLINES = {
    "direct": "“{prerequisite}” is a direct prerequisite of “{dependent}”.",
    "indirect": "“{prerequisite}” is a prerequisite of “{dependent}” through this chain.",
    "reverse": "It is the other way round: “{dependent}” is a prerequisite of “{prerequisite}”.",
    "none": "No chain of edges joins “{prerequisite}” and “{dependent}”.",
}


def explain(catalogue: Catalogue, prerequisite: str, dependent: str, level: str | None = None) -> Row:
    first, last = _find_pair(catalogue, prerequisite, dependent, level)
    scope = [catalogue.collection, first.level]
    chain = _chain(catalogue, first, last)
    relation = "direct" if len(chain) == 1 else "indirect"
    if not chain:
        chain = _chain(catalogue, last, first)
        relation = "reverse" if chain else "none"
    reasons = defaultdict(list)
    for row in fetch(catalogue.connection, _EVIDENCE, [*scope, [edge["prerequisite"] for edge in chain]]):
        reasons[row["prerequisite"], row["dependent"]].append(row["reason"])
    notes = []
    if relation != "direct":
        notes = [note for _, note in catalogue.connection.execute(_NOTES, [*scope, first.name, last.name]).fetchall()]
    return {
        "level": first.level,
        "prerequisite": first.name,
        "dependent": last.name,
        "relation": relation,
        "chain": [edge | {"reasons": reasons[edge["prerequisite"], edge["dependent"]]} for edge in chain],
        "notes": notes,
    }


def describe(answer: Row) -> Iterator[str]:
    yield _HEADLINES[answer["relation"]].format_map(answer)
    for edge in answer["chain"]:
        yield f"\n{edge['prerequisite']} -> {edge['dependent']} ({edge['origin']})"
        yield from (f"  - {reason}" for reason in edge["reasons"])
    if answer["notes"]:
        yield f"\nOn {answer['prerequisite']} -> {answer['dependent']} itself:"
        yield from (f"  - {note}" for note in answer["notes"])


def _find_pair(catalogue: Catalogue, prerequisite: str, dependent: str, level: str | None) -> tuple[Item, Item]:
    last = catalogue.find(dependent, level, prefer=catalogue.find(prerequisite, level).level)
    first = catalogue.find(prerequisite, level, prefer=last.level)
    if first.level != last.level:
        raise UserError(f"“{first.name}” is a {first.level} and “{last.name}” a {last.level}. Give two of one kind.")
    if first == last:
        raise UserError(f"Both names mean “{first.name}”.")
    return first, last


def _chain(catalogue: Catalogue, first: Item, last: Item) -> list[Row]:
    """The shortest chain of given edges, or failing that of any edges."""
    query = "from edges_between(?, ?, ?, ?) order by score desc, prerequisite, dependent"
    edges = fetch(catalogue.connection, query, [catalogue.collection, first.level, first.name, last.name])
    given = [edge for edge in edges if edge["origin"] == "given"]
    return _shortest(given, first.name, last.name) or _shortest(edges, first.name, last.name)


def _shortest(edges: Sequence[Row], first: str, last: str) -> list[Row]:
    arriving = defaultdict(list)
    for edge in edges:
        arriving[edge["dependent"]].append(edge)
    onward: dict[str, Row] = {}
    waiting = deque([last])
    while waiting:
        for edge in arriving[waiting.popleft()]:
            if edge["prerequisite"] not in onward:
                onward[edge["prerequisite"]] = edge
                waiting.append(edge["prerequisite"])
    chain = []
    while first in onward:
        chain.append(onward[first])
        first = onward[first]["dependent"]
    return chain
