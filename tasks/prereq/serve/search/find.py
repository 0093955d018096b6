"""Answers a search with items: by their names, by their texts, and the concepts that the question names."""

from itertools import chain, islice

from msgspec.structs import astuple, replace

from prereq.core.errors import UserError
from prereq.corrections.pins import Place
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.records import Found, Level, Passage
from prereq.serve.guide.redraw import narrowed
from prereq.serve.search.ranking import Hit, Ranker

LONGEST_TEXT = 2000  # characters
_LEADING_PASSAGES = 3


def search(
    ranker: Ranker, graph: Graph, text: str, level: Level | None, limit: int | None, has_excerpts: bool
) -> list[Found]:
    if len(text) > LONGEST_TEXT:
        raise UserError(f"A search may have {LONGEST_TEXT:,} characters, and this has {len(text):,}. Shorten it.")
    text = text.encode(errors="replace").decode()  # a terminal in another encoding gives lone surrogates
    words = ranker.read(text)
    concepts = graph.names.concepts.named_in(text, words)
    names = [name for concept in concepts for name in (concept.title, *concept.aliases)]
    # An edit may have dropped a resource since the index was made.
    live = (hit for hit in ranker.hits(words, names) if hit.resource_id in graph.items)
    hits = {hit.resource_id: hit for hit in islice(live, 0 if level == "concept" else limit)}
    explaining = [graph.items[id] for id in hits]
    items = chain(
        graph.names.search(text, level)[:limit],
        explaining[:_LEADING_PASSAGES],
        concepts if level != "resource" else [],
        explaining[_LEADING_PASSAGES:],
    )
    return [
        Found(*astuple(item), _passage(graph, hits[id], has_excerpts) if id in hits else None)  # type: ignore[call-arg]
        for id, item in islice({item.id: item for item in items}.items(), limit)
    ]


def _passage(graph: Graph, hit: Hit, has_excerpt: bool) -> Passage:
    lesson, span = graph.lessons[hit.resource_id][0], hit.span
    if span.page is not None:
        lesson = replace(lesson, last_page=span.last_page, printed_last_page=span.printed_last_page, minutes=None)
    if span.page is not None or span.end is not None:
        lesson = narrowed(lesson, Place(span.start, span.end, span.page, span.printed_page))
    return Passage(*astuple(lesson), hit.excerpt if has_excerpt else None)  # type: ignore[call-arg]
