"""What the explorer shows of a collection. Rows are lists that point at item numbers, to keep the page small."""

from collections import defaultdict
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from prereq.serve.explorer.quality import read_quality
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.paths import CERTAINTIES, is_open
from prereq.serve.guide.release import LEAST_CALL, Release
from prereq.serve.guide.videos import assumes

_CONTENTS = """
    select id, book, stage, chapter, file, book_title from (
        select id, coalesce(series, subject) as book, stage, coalesce(chapter, topic) as chapter,
            if(kind = 'section', file, null) as file, min(reading_order) over (partition by book, stage) as first,
            position, resource, book_title
        from resources where collection = $1
    )
    order by stage, first, book, position, chapter, resource
"""
_EVIDENCE = f"""
    select prerequisite_id, dependent_id, list([kind, reason] order by rank) from (
        from edge_evidence
        union all by name
        from need_evidence
        union all by name
        from close_call_evidence
        semi join (from close_calls where score >= {LEAST_CALL}) using (collection, prerequisite_id, dependent_id)
        anti join needs using (collection, prerequisite_id, dependent_id)
    )
    where collection = $1 group by all order by all
"""


def read_collection(release: Release, graph: Graph) -> dict[str, Any]:
    number = graph.position
    old_names = defaultdict(list)
    for old, id in graph.redirects.items():
        old_names[id].append(old)
    is_current = release.rows("select is_current from collections where collection = ?", graph.collection)
    return {
        "collection": graph.collection,
        "version": graph.version,
        "release": f"Release {release.id}, {release.created_at.day} {release.created_at:%B %Y}",
        "isHeld": (False,) in is_current,
        "pending": len(graph.pending),
        "items": [
            [
                id,
                item.level,
                item.item,
                item.title if item.title != item.item else None,
                item.summary,
                item.aliases,
                old_names[id],
                item.status,
                item.is_assumed,
            ]
            for id, item in graph.items.items()
        ],
        "lessons": [
            [
                number[id],
                number[each.resource_id],
                each.place,
                each.file,
                each.page,
                each.start,
                each.stage,
                each.minutes,
                each.end,
                each.url,
                each.kind == "video",
            ]
            for id, lessons in graph.lessons.items()
            for each in lessons
            if each.resource_id
        ],
        "assumes": [
            [number[id], number[each.id]] for id in graph.watch_first if id in number for each in assumes(graph, id)
        ],
        "edges": [
            [
                number[before],
                number[after],
                round(edge.score, 2),
                CERTAINTIES.index(edge.certainty),
                before in graph.edges[after],
            ]
            for after, edges in graph.lists.items()
            for before, edge in edges.items()
        ],
        "calls": [[number[before], number[after], round(score, 2)] for before, after, score in _calls(release, graph)],
        "books": _books(release, graph),
        "quality": read_quality(release, graph.collection),
    }


def read_evidence(release: Release, graph: Graph) -> dict[str, list[list[str]]]:
    """For each edge and close call. It is kept apart because the page reads it only when asked."""
    rows = release.rows(_EVIDENCE, graph.collection)
    return {f"{graph.position[before]} {graph.position[after]}": reasons for before, after, reasons in rows}


def _calls(release: Release, graph: Graph) -> list[tuple[str, str, float]]:
    return [
        (before, after, score)
        for after, calls in release.close_calls(graph.collection).items()
        for before, score in calls
        if is_open(graph, before, after) and before not in graph.lists[after]
    ]


def _books(release: Release, graph: Graph) -> list[dict[str, Any]]:
    """Books and courses in reading order, each with its chapters and their resources."""
    rows = [row for row in release.rows(_CONTENTS, graph.collection) if row[0] in graph.items]
    books = []
    for (name, stage), in_book in groupby(rows, lambda row: row[1:3]):
        chapters, titles = defaultdict(list), set()
        for id, _, _, chapter, file, book_title in in_book:
            chapters[chapter or book_title or (file and PurePosixPath(file).stem)].append(graph.position[id])
            titles.add(book_title)
        title = (len(titles) == 1 and titles.pop()) or name  # a folder's files may each have their own
        books.append({"title": title, "stage": stage, "chapters": list(chapters.items())})
    return books
