"""What there is to hand out: each concept's path, and what each chapter or lecture assumes, under their books."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2
from msgspec.structs import replace

from prereq.core.ids import new_id
from prereq.serve.export.markup import legal_in_xml
from prereq.serve.guide import paths, readings
from prereq.serve.guide.assumptions import assumptions
from prereq.serve.guide.contents import with_grade
from prereq.serve.guide.graph import Graph, WithheldError
from prereq.serve.guide.known import Known, as_part
from prereq.serve.guide.records import Assumptions, Lesson, Part
from prereq.serve.guide.release import Release
from prereq.serve.guide.words import STATUS, duration
from prereq.text.names import fold

_MOST_READINGS = 10  # before a chapter


class Page(NamedTuple):
    """An item's path, or with `assumed`, what a part assumes."""

    id: str
    title: str
    assumed: Assumptions | None = None

    @property
    def file(self) -> str:
        """In ASCII, since an LMS may unpack other letters wrongly."""
        return "-".join([*re.findall(r"[a-z0-9]+", fold(self.title).replace("'", "")[:50]), self.id[:8]]) + ".html"


class Unit(NamedTuple):
    """A chapter or lecture with its pages."""

    id: str
    book: str
    title: str
    pages: list[Page]


class Handouts:
    def __init__(self, release: Release, graph: Graph) -> None:
        self.release, self.graph, self.contents = release, graph, release.contents(graph.collection)
        has_concepts = any(item.level == "concept" for item in graph.items.values())
        self._targets = {
            id: Page(id, item.title)
            for id, item in graph.items.items()
            if (item.level == "concept" or not has_concepts) and not item.is_assumed and id not in graph.withheld
        }
        self.units = [unit for unit in self._units(has_concepts) if unit.pages]
        self.pages = [page for unit in self.units for page in unit.pages]

    def site(self) -> Iterator[tuple[str, str]]:
        """Each file's name and text. The pages link to each other."""
        yield "index.html", self.render("index.html", title=self.graph.collection, units=self.units)
        for page in self.pages:
            yield page.file, self.page(page, has_links=True)

    def page(self, page: Page, has_links: bool) -> str:
        shared = {"title": page.title, "has_links": has_links, "pages": self._targets if has_links else {}}
        if page.assumed:
            return self.render("part.html", answer=page.assumed, **shared)
        item = self.graph.items[page.id]
        plan = readings.plan(self.contents, self.graph, paths.learning_path(self.graph, item, [], None))
        return self.render("path.html", answer=plan, item=item, **shared)

    def render(self, template: str, **values: object) -> str:
        about = {"collection": self.graph.collection, "date": self.release.created_at, "where": self._where}
        return legal_in_xml(_templates().get_template(template).render(about | values))

    def _where(self, lesson: Lesson) -> str:
        resource = self.contents.resources.get(lesson.resource_id or "")
        return ", ".join(filter(None, [resource and resource.heading, readings.pages(self.contents, lesson)]))

    def _units(self, has_concepts: bool) -> Iterator[Unit]:
        """A path is listed once, where its target's best lesson is."""
        graph, left = self.graph, dict(self._targets)
        for book, part in self._parts(has_concepts):
            lessons = [(id, each) for each in part.resources for id in [each, *graph.taught.get(each, ())]]
            pages = [left.pop(id) for id, each in lessons if id in left and graph.lessons[id][0].resource_id == each]
            id = new_id(graph.collection, "part", part.resources[0] if part.kind == "lesson" else part.name)
            with suppress(WithheldError):
                answer = assumptions(self.release, graph, part, Known([], ()), _MOST_READINGS)
                if answer.readings or answer.teaches:
                    pages.insert(0, Page(id, f"Before “{part.title}”", answer))
            yield Unit(id, book, part.title, pages)
        yield Unit(new_id(graph.collection, "part"), "", "With no lesson here", list(left.values()))

    def _parts(self, has_concepts: bool) -> Iterator[tuple[str, Part]]:
        """Each chapter, and each lesson that is in none, with the title of its book."""
        parts = self.contents.live_parts(self.graph.items)
        for book in (part for part in parts if part.kind == "book"):
            title = with_grade(book.title, book.stage)
            chapters = [part for part in parts if part.book == book.name]
            placed = {id for chapter in chapters for id in chapter.resources}
            loose = [id for id in book.resources if id not in placed]
            if has_concepts:
                others = [as_part(self.graph, self.graph.items[id]) for id in loose]
            else:
                others = [replace(book, resources=loose)] if loose else []
            order = {id: number for number, id in enumerate(book.resources)}
            for part in sorted(chapters + others, key=lambda part: order[part.resources[0]]):
                yield title, part


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    environment = jinja2.Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
    )
    environment.globals.update(STATUS=STATUS, duration=duration)
    return environment
