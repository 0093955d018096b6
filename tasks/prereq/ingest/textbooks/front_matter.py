"""Find what stands before a book's teaching (cover, imprint, preface and the like), and after its end."""

import re
from collections import Counter

from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import Heading, Line, median
from prereq.ingest.textbooks.numbering import title_key
from prereq.ingest.textbooks.titles import is_opening_title

FRONT_MATTER = "front_matter"

_IMPRINT = re.compile(r"\bISBN\b|all rights reserved|©|\bcopyright\b|creative commons", re.IGNORECASE)
_COVER_PAGES = 8


def opening_length(book: Book, headings: list[Heading], bodies: list[list[Line]], kinds: list[str | None]) -> int:
    """How many sections are front matter. `kinds` are those that the titles give."""
    first = next((index for index, each in enumerate(headings) if _is_numbered(each) and not kinds[index]), len(kinds))
    sizes = [sum(len(line.text) for line in body) for body in bodies]
    marked = [index for index in range(first) if _is_marked(book, headings[index], bodies[index])]
    is_alone = first == len(kinds) and any(kinds[index] for index in marked)
    if is_alone and sum(sizes[index] for index in marked) > 0.4 * sum(sizes):
        return first  # the front matter is a file of its own
    marked = [index for index in marked if sum(sizes[:index]) < 0.25 * sum(sizes)]
    if not any(kinds[index] for index in marked):  # an article or a handout may open with a notice of copyright
        marked = [index for index in marked if sum(sizes[: index + 1]) < 0.1 * sum(sizes)]
    length = marked[-1] + 1 if marked else 0
    if marked and kinds[marked[-1]]:  # a preface has subheadings, which the contents do not list
        top = headings[marked[-1]].level
        while length < first and headings[length].level > top and title_key(headings[length].title) not in book.listed:
            length += 1
    sparse = _sparse_pages(book.lines)
    while length < first and not kinds[length] and _pages(headings[length], bodies[length]) <= sparse:
        if title_key(headings[length].title) in book.listed:
            break
        length += 1
    return length if length < len(kinds) else 0


def closing_length(book: Book, headings: list[Heading], bodies: list[list[Line]], kinds: list[str]) -> int:
    """How many sections follow the index, the answers or the bibliography, as a publisher's advertisements do."""
    sizes = [sum(len(line.text) for line in body) for body in bodies]
    for length, index in enumerate(reversed(range(len(headings)))):
        if kinds[index] in ("index", "answers", FRONT_MATTER):
            is_apart = length and headings[index + 1].page > headings[index].page
            return length if is_apart and sum(sizes[index + 1 :]) < 0.1 * sum(sizes) else 0
        if headings[index].number or title_key(headings[index].title) in book.listed or kinds[index] != "teaching":
            break
    return 0


def _is_numbered(heading: Heading) -> bool:
    """ "Part I" may be the name of a volume."""
    return heading.number not in (None, "I") and (heading.is_chapter or heading.level == 1 or heading.is_dotted)


def _is_marked(book: Book, heading: Heading, lines: list[Line]) -> bool:
    if is_opening_title(heading.title) or book.printed_pages.get(heading.page, "").islower():  # i, ii, iii
        return True
    return heading.page <= _COVER_PAGES and len(lines) < 120 and any(_IMPRINT.search(line.text) for line in lines)


def _sparse_pages(lines: list[Line]) -> set[int]:
    """A cover or a dedication is one of the first pages, and has far less on it than most."""
    sizes: Counter[int] = Counter()
    for line in lines[:2000]:
        sizes[line.page] += len(line.text)
    limit = min(500, 0.4 * median(sizes.values()))
    return {page for page, size in sizes.items() if page <= _COVER_PAGES and size < limit}


def _pages(heading: Heading, lines: list[Line]) -> set[int]:
    return {heading.page, *(line.page for line in lines)}
