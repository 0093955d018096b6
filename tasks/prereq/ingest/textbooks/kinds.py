"""Say of each section whether it teaches, or is a summary, exercises, answers, front matter, a glossary or an index."""

import re

from prereq.ingest.textbooks.lines import Heading, Line
from prereq.ingest.textbooks.numbering import title_key
from prereq.ingest.textbooks.titles import kind_of_title, plain_title

TEACHING, FRONT_MATTER = "teaching", "front_matter"

_CITES = re.compile(r"\b(1[89]|20)\d\d\b|https?:|www\.|^\[\w+\]|^[•\d]|: ")
_STARTS_WITH_NUMBER = re.compile(r"\W?(\d|[a-z]\)|(?i:exercise|problem|chapter) \d)")
_ENDS_IN_PAGE = re.compile(r"[ ,]\d{1,4}$")
# A book may also teach under these titles, so many of the lines below them must look the part.
_AMBIGUOUS = {
    **dict.fromkeys(["solutions", "lösungen", "soluciones", "soluzioni", "hints"], _STARTS_WITH_NUMBER.match),
    **dict.fromkeys(["problems", "questions", "practice"], re.compile(r"^\W?\d|\?|^•").search),
    **dict.fromkeys(["references", "literatur", "литература"], _CITES.search),
    "index": _ENDS_IN_PAGE.search,
}
_IMPRINT = re.compile(r"\bISBN\b|all rights reserved|©|\bcopyright\b|creative commons", re.IGNORECASE)


def assign_kinds(headings: list[Heading], bodies: list[list[Line]], listed: set[str]) -> list[str]:
    """A section takes its kind from its title, or else from the heading that it lies under."""
    own = [_own_kind(headings, bodies, index) for index in range(len(headings))]
    opening = _opening_length(headings, bodies, own, listed)
    kinds = [FRONT_MATTER] * opening
    trail: list[tuple[Heading, str]] = []
    for heading, kind in zip(headings[opening:], own[opening:], strict=True):
        trail = [(above, its_kind) for above, its_kind in trail if _lies_under(heading, above, its_kind)]
        inherited = trail[-1][1] if trail else TEACHING
        kinds.append(inherited if inherited == "answers" else kind or inherited)
        trail.append((heading, kinds[-1]))
    return kinds


def _lies_under(heading: Heading, above: Heading, kind: str) -> bool:
    """A numbered section goes on with the teaching, however large the "Questions" before it were set."""
    if kind == "answers" and above.level == 1 and heading.number and heading.title.casefold().startswith("chapter"):
        return True
    resumes = heading.number and not above.number and kind != "answers"
    return above.level < heading.level and not resumes


def _own_kind(headings: list[Heading], bodies: list[list[Line]], index: int) -> str | None:
    heading = headings[index]
    looks_the_part = _AMBIGUOUS.get(plain_title(heading.title))
    if looks_the_part:
        lines = list(bodies[index])
        for below, body in zip(headings[index + 1 :], bodies[index + 1 :], strict=True):
            if below.level <= heading.level or len(lines) > 200:
                break
            lines += body
        if sum(bool(looks_the_part(line.text)) for line in lines) < 0.2 * len(lines):
            return None
    return kind_of_title(heading.title)


def _opening_length(headings: list[Heading], bodies: list[list[Line]], own: list[str | None], listed: set[str]) -> int:
    """How many sections come before the teaching starts: the cover, the imprint, the preface and the like."""
    sizes = [sum(len(line.text) for line in body) for body in bodies]
    starts = (
        index
        for index, each in enumerate(headings)
        if not own[index] and (_is_numbered(each) or (title_key(each.title) in listed and index and sizes[index]))
        if _is_numbered(each) or not any(kind == FRONT_MATTER for kind in own[index : index + 4])
    )
    first = next(starts, len(headings))
    marked = [
        index
        for index in range(first)
        if own[index] == FRONT_MATTER or (headings[index].page <= 6 and _has_imprint(bodies[index]))
    ]
    if first == len(headings) and sum(sizes[index] for index in marked) > 0.35 * sum(sizes):
        return first  # a file of front matter alone
    marked = [index for index in marked if sum(sizes[: index + 1]) < 0.25 * sum(sizes)]
    length = marked[-1] + 1 if marked else 0
    # A cover, or a dedication, is a page with little on it.
    while (
        length < min(first, len(headings) - 1)
        and not own[length]
        and _is_sparse(headings[length], headings[length + 1], sizes[length])
    ):
        length += 1
    while marked and length < first and headings[length].level > headings[marked[-1]].level and own[marked[-1]]:
        length += 1
    return length


def _is_numbered(heading: Heading) -> bool:
    return (
        bool(heading.number)
        and (heading.is_chapter or heading.level == 1 or "." in (heading.number or ""))
        and heading.number != "I"
    )


def _has_imprint(lines: list[Line]) -> bool:
    return len(lines) < 120 and any(_IMPRINT.search(line.text) for line in lines)


def _is_sparse(heading: Heading, following: Heading, size: int) -> bool:
    return size < 300 and (following.page > heading.page or not size) and heading.page <= 8
