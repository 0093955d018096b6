"""Say of each section whether it teaches, or is a summary, exercises, answers, front matter, a glossary or an index."""

import re

from prereq.ingest.textbooks.front_matter import FRONT_MATTER, closing_length, opening_length
from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import Heading, Line
from prereq.ingest.textbooks.titles import kind_of_title, main_title

TEACHING = "teaching"

_CITES = re.compile(r"\b(1[89]|20)\d\d\b|https?:|www\.|^\[\w+\]|^[•\d]|: ")
_STARTS_WITH_NUMBER = re.compile(r"\W?(\d|[a-z]\)|(?i:exercise|problem|chapter) \d)")
_ENDS_IN_PAGE = re.compile(r"[ ,]\d{1,4}$")
# A book may also teach under these titles, so many of the lines below them must look the part.
_AMBIGUOUS = {
    **dict.fromkeys(["solutions", "lösungen", "soluciones", "soluzioni", "hints"], _STARTS_WITH_NUMBER.match),
    **dict.fromkeys(["problems", "practice"], re.compile(r"^\W?\d|\?|^•").search),
    **dict.fromkeys(["references", "literatur", "литература"], _CITES.search),
    "index": _ENDS_IN_PAGE.search,
}
_SUBJECTS_IF_NUMBERED = {"attributions", "copyright", "credits", "licence", "license"}


def assign_kinds(book: Book, headings: list[Heading], bodies: list[list[Line]]) -> list[str]:
    """A section takes its kind from its title, or else from the heading that it lies under."""
    own = [_own_kind(headings, bodies, index) for index in range(len(headings))]
    opening = opening_length(book, headings, bodies, own)
    kinds = [FRONT_MATTER] * opening
    trail: list[tuple[Heading, str]] = []
    for heading, kind in zip(headings[opening:], own[opening:], strict=True):
        trail = [(above, its_kind) for above, its_kind in trail if _lies_under(heading, above, its_kind)]
        inherited = trail[-1][1] if trail else TEACHING
        kinds.append(inherited if inherited == "answers" else kind or inherited)
        trail.append((heading, kinds[-1]))
    closing = closing_length(book, headings, bodies, kinds)
    return kinds[: len(kinds) - closing] + [FRONT_MATTER] * closing


def _lies_under(heading: Heading, above: Heading, kind: str) -> bool:
    """A numbered section goes on with the teaching, however large the "Questions" before it were set."""
    if kind == "answers" and above.level == 1 and heading.number and heading.title.casefold().startswith("chapter"):
        return True
    resumes = (heading.is_dotted or heading.is_chapter) and heading.number and not above.number and kind != "answers"
    return above.level < heading.level and not resumes


def _own_kind(headings: list[Heading], bodies: list[list[Line]], index: int) -> str | None:
    heading = headings[index]
    title = main_title(heading.title)
    if title in _SUBJECTS_IF_NUMBERED and (heading.number or "")[:1].isdigit():
        return None
    if looks_the_part := _AMBIGUOUS.get(title):
        lines = list(bodies[index])
        for below, body in zip(headings[index + 1 :], bodies[index + 1 :], strict=True):
            if below.level <= heading.level or len(lines) > 200:
                break
            lines += body
        if sum(bool(looks_the_part(line.text)) for line in lines) < 0.2 * len(lines):
            return None
    return kind_of_title(heading.title)
