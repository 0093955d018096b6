"""Cut a book into sections at its headings."""

from pathlib import Path

from prereq.textbooks.book import Book, read_book
from prereq.textbooks.document import read_bookmarks
from prereq.textbooks.headings import COLUMNS, classify
from prereq.textbooks.lines import Heading
from prereq.textbooks.outline import is_good, locate
from prereq.textbooks.records import SHIPPED_MODEL, Options, Section
from prereq.textbooks.trees import Trees


def parse_book(pdf: Path, options: Options) -> list[Section]:
    """Runs in this process, with no guard against a crash: other packages call `step.py`."""
    trees = Trees.load(Path(options.model or SHIPPED_MODEL), COLUMNS)
    book = read_book(pdf, options)
    bookmarks = read_bookmarks(pdf) if options.use_outline else []
    headings = locate(book, bookmarks) if bookmarks else []
    return cut(book, headings if is_good(book, bookmarks, headings) else classify(book, trees))


def cut(book: Book, headings: list[Heading]) -> list[Section]:
    lines = book.lines
    chapter_level = min((each.level for each in headings if each.is_chapter), default=0)
    if not headings or headings[0].start:
        headings = [Heading(0, 0, lines[0].page, 1, None, ""), *headings]
    sections: list[Section] = []
    trail: list[Heading] = []
    for heading, end in zip(headings, [*(each.start for each in headings[1:]), len(lines)], strict=True):
        trail = [*(above for above in trail if above.level < heading.level and above.title), heading]
        # Parts stand above chapters, and show only in their own rows.
        chapters = [each.title for each in trail if each.level <= chapter_level]
        below = [each.title for each in trail if each.level > chapter_level]
        names = [name or None for name in [chapters[-1] if chapters else "", *below, "", ""][:3]]
        text = book.prose.paragraphs(lines[heading.stop : end])
        place = (len(sections) + 1, heading.level, heading.number, heading.title)
        sections.append(Section(*place, names[0], names[1], names[2], heading.page, lines[end - 1].page, text))
    return sections
