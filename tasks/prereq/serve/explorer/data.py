"""What the explorer shows of a collection. Rows are lists that point at item numbers, to keep the page small."""

from collections import defaultdict
from typing import Any

from msgspec.structs import asdict

from prereq.serve.explorer.quality import read_quality
from prereq.serve.guide.assumptions import basis
from prereq.serve.guide.graph import Graph
from prereq.serve.guide.known import as_part
from prereq.serve.guide.paths import CERTAINTIES, is_open
from prereq.serve.guide.readings import pages
from prereq.serve.guide.records import Lesson
from prereq.serve.guide.release import LEAST_CALL, Release
from prereq.serve.guide.why import CITED, cited_lesson

_EVIDENCE = f"""
    select prerequisite_id, dependent_id, list((kind, reason, {CITED}) order by rank) from (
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
    number, contents = graph.position, release.contents(graph.collection)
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
                pages(contents, each),
            ]
            for id, lessons in graph.lessons.items()
            for each in lessons
            if each.resource_id
        ],
        "shelved": [
            [number[id], each.heading, each.reading_order, each.lecture]
            for id, each in contents.resources.items()
            if id in number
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
        "parts": _parts(release, graph),
        "isApprovedOnly": graph.is_approved_only,
        "withheld": sorted(number[id] for id in graph.withheld),
        "quality": read_quality(release, graph.collection),
    }


def read_evidence(release: Release, graph: Graph) -> dict[str, list[dict[str, Any]]]:
    """For each edge and close call. It is kept apart because the page reads it only when asked."""
    rows = release.rows(_EVIDENCE, graph.collection)
    return {
        f"{graph.position[before]} {graph.position[after]}": [
            {"kind": kind, "reason": reason, "cites": _cited(cited_lesson(graph, *cited))}
            for kind, reason, *cited in reasons
        ]
        for before, after, reasons in rows
    }


def _cited(lesson: Lesson | None) -> dict[str, Any] | None:
    fields = ("resource_id", "place", "file", "page", "start", "url")
    return {name: getattr(lesson, name) for name in fields} if lesson else None


def _calls(release: Release, graph: Graph) -> list[tuple[str, str, float]]:
    return [
        (before, after, score)
        for after, calls in release.close_calls(graph.collection).items()
        for before, score in calls
        if is_open(graph, before, after) and before not in graph.lists[after]
    ]


def _parts(release: Release, graph: Graph) -> list[dict[str, Any]]:
    """The grades, books, chapters and videos, each with what it assumes."""
    contents, number = release.contents(graph.collection), graph.position
    ids = (id for id, each in contents.resources.items() if each.kind == "video" and id in number)
    videos = [as_part(graph, graph.items[id]) for id in ids]
    rows = []
    for part in contents.live_parts(number) + videos:
        row = asdict(part) | {"resources": [number[id] for id in part.resources]}
        found = basis(release, graph, part)
        if found.status == "approved" or not graph.is_approved_only:
            row |= {name: [number[id] for id in getattr(found, name)] for name in ("teaches", "assumed", "untaught")}
            row["earlier"] = [[number[each.id], number[each.resource_id or ""], why] for each, why in found.earlier]
            row["status"] = found.status
        rows.append(row)
    return rows
