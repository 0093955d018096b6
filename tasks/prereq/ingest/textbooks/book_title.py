"""Find a PDF's title. Its metadata often names a working file, so it counts only if the first pages agree."""

import re
from itertools import takewhile
from pathlib import Path

from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import body_style, is_wordless, letters
from prereq.ingest.textbooks.pdf.document import open_document
from prereq.ingest.textbooks.records import Section
from prereq.ingest.textbooks.titles import kind_of_title

_FILE_NAME = re.compile(r"\.[a-z]\w{1,3}$|[\\_]")
_FIRST_LINES = 60
_LONGEST = 120  # characters


def with_title(sections: list[Section], pdf: Path, book: Book) -> list[Section]:
    title = _from_metadata(pdf, book) or _of_only_chapter(sections) or _from_first_page(book)
    return [section._replace(book_title=title) for section in sections]


def _from_metadata(pdf: Path, book: Book) -> str | None:
    with open_document(pdf) as document:
        try:
            title = " ".join(document.get_metadata_value("Title").split())
        except UnicodeDecodeError:
            return None
    printed = letters(" ".join(line.text for line in book.lines[:_FIRST_LINES]))
    is_printed = len(letters(title)) > 2 and letters(title) in printed
    return title if is_printed and len(title) <= _LONGEST and not _FILE_NAME.search(title) else None


def _of_only_chapter(sections: list[Section]) -> str | None:
    """A file that is one chapter bears its title, which may be printed twice and be broken over lines once."""
    numbers = {each.number for each in sections if each.level == 1 and each.number}
    titles = [each.title for each in sections if each.number in numbers and each.page == sections[0].page]
    titles += [each.title for each in sections if each.number in numbers and each.level == 1]
    return max(titles, key=len) if len(numbers) == 1 else None


def _from_first_page(book: Book) -> str | None:
    """The words in its largest type."""
    page = takewhile(lambda line: line.page == book.lines[0].page, book.lines)
    lines = [line for line in page if not is_wordless(line.text)]
    largest = max((line.style.size for line in lines), default=0)
    if largest < 1.15 * body_style(book.lines).size:
        return None
    start = next(index for index, line in enumerate(lines) if line.style.size > 0.95 * largest)
    title = " ".join(line.text for line in takewhile(lambda line: line.style.size > 0.95 * largest, lines[start:]))
    return title if len(title) <= _LONGEST and not kind_of_title(title) else None
