"""Shows a section that has no pages, or captions with no recording, as plain text in which nothing can run."""

from functools import cache
from pathlib import Path

import jinja2
from fastapi.responses import HTMLResponse

from prereq.corrections.pins import clock
from prereq.serve.guide.records import Lesson
from prereq.serve.guide.release import Release
from prereq.serve.server.responses import HEADERS

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"
_TEXT = "select null, unnest(string_split(text, chr(10))) from resources where collection = ? and resource = ?"
_SPOKEN = "select floor(start)::int, text from transcripts where collection = ? and resource = ? order by start"


def has_section_page(lesson: Lesson) -> bool:
    """A browser can open a PDF at a page and a recording at a second, and no other file at a place."""
    file = (lesson.file or "").lower()
    return not file.endswith(".pdf") if lesson.kind == "section" else file.endswith((".srt", ".vtt"))


def section_page(release: Release, collection: str, lesson: Lesson) -> HTMLResponse:
    paragraphs = release.rows(_TEXT if lesson.kind == "section" else _SPOKEN, collection, lesson.resource)
    page = _template().render(lesson=lesson, paragraphs=paragraphs, clock=clock)
    return HTMLResponse(page, 200, HEADERS | {"Content-Security-Policy": _POLICY})


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    return environment.get_template("section.html")
