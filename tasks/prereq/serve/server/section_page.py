"""Shows a section of a book that has no pages. It is the release's plain text, so nothing in the book can run."""

from functools import cache
from pathlib import Path

import jinja2
from fastapi.responses import HTMLResponse

from prereq.serve.guide.records import Lesson
from prereq.serve.guide.release import Release
from prereq.serve.server.responses import HEADERS

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
_TEXT = "select text from resources where collection = ? and resource = ?"


def has_section_page(lesson: Lesson) -> bool:
    """A browser can open a PDF at a page, and no other kind of book."""
    return lesson.kind == "section" and not (lesson.file or "").lower().endswith(".pdf")


def section_page(release: Release, collection: str, lesson: Lesson) -> HTMLResponse:
    paragraphs = [line for (text,) in release.rows(_TEXT, collection, lesson.resource) for line in text.split("\n")]
    page = _template().render(title=lesson.resource_title, place=lesson.place, paragraphs=paragraphs)
    return HTMLResponse(page, 200, HEADERS | {"Content-Security-Policy": _POLICY})


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    return environment.get_template("section.html")
