"""Cut a book into sections at its headings."""

from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.book_title import with_title
from prereq.ingest.textbooks.emphasis import EmphasisStyles
from prereq.ingest.textbooks.front_matter import RawSection
from prereq.ingest.textbooks.headings.boxes import split_box, with_closing_titles, without_boxes
from prereq.ingest.textbooks.headings.classify import COLUMNS, classify
from prereq.ingest.textbooks.headings.outline import is_good, locate
from prereq.ingest.textbooks.headings.trees import Trees
from prereq.ingest.textbooks.kinds import TEACHING, assign_kinds
from prereq.ingest.textbooks.layout.book import Book, clean_book
from prereq.ingest.textbooks.lines import Heading, Line, Style, body_style, median
from prereq.ingest.textbooks.numbering import title_key
from prereq.ingest.textbooks.ocr.pages import find_scanned, with_scans
from prereq.ingest.textbooks.paragraphs import paragraphs
from prereq.ingest.textbooks.pdf.document import read_bookmarks, read_pages
from prereq.ingest.textbooks.records import SHIPPED_MODEL, PageStart, Parsed, Section
from prereq.ingest.textbooks.taxonomy import taxonomy
from prereq.ingest.textbooks.text_kinds import leads_in

_SCRAP, _LEAD_IN = 100, 600  # characters


def parse_book(pdf: Path, options: Options) -> list[Section]:
    """From the text layer alone, in this process and with no guard against a crash: other packages call `step.py`."""
    return parse(pdf, options).sections


def parse(pdf: Path, options: Options, recognised: Path | None = None) -> Parsed:
    """`recognised` is a folder with what OCR has read of the scanned pages."""
    trees = Trees.load(Path(options.model or SHIPPED_MODEL), COLUMNS)
    pages = read_pages(pdf, options)
    scanned = find_scanned(pages)
    if recognised:
        pages, scanned = with_scans(pages, scanned, recognised, pdf.name), []
    book = clean_book([page._replace(lines=[]) if number in scanned else page for number, page in enumerate(pages, 1)])
    if not book.lines and not scanned:
        raise RejectedError(f"{pdf.name} holds {'only a table of contents' if book.listed else 'no legible text'}.")
    if not book.lines:
        return Parsed([], scanned)
    if book.slides:
        return Parsed(with_title(cut(book, book.slides), pdf, book), scanned)
    bookmarks = read_bookmarks(pdf) if options.use_outline else []
    located = locate(book, bookmarks) if bookmarks else []
    headings = with_closing_titles(book, located) if is_good(book, bookmarks, located) else classify(book, trees)
    return Parsed(with_title(cut(book, without_boxes(book, headings)), pdf, book), scanned)


def cut(book: Book, headings: list[Heading]) -> list[Section]:
    lines = book.lines
    chapter_level = min((each.level for each in headings if each.is_chapter), default=0)
    bylines = _bylines(book, headings)
    if not headings or headings[0].start:
        headings = [Heading(0, 0, lines[0].page, 1, None, ""), *headings]
    ends = [*(each.start for each in headings[1:]), len(lines)]
    bodies = [lines[heading.stop : end] for heading, end in zip(headings, ends, strict=True)]
    for index, heading in enumerate(headings):
        if heading in bylines:
            bodies[index - 1], bodies[index] = bodies[index], []
    kinds = assign_kinds(_raw_sections(book, headings, bodies))
    body_type = body_style(lines)
    _give_back_teaching(bodies, kinds, body_type)
    if not book.slides:
        _give_back_scraps(headings, bodies, kinds)
        _complete_lead_ins(book, headings, bodies, kinds)
    styles = EmphasisStyles(lines, body_type)
    sections: list[Section] = []
    trail: list[Heading] = []
    for heading, body, kind in zip(headings, bodies, kinds, strict=True):
        if heading not in bylines:
            trail = [*(above for above in trail if above.level < heading.level and above.title), heading]
        gathered = paragraphs(body)
        text, offsets = book.prose.write(gathered)
        ordered = [line for paragraph in gathered for line in paragraph]
        last_page = max([heading.page, *(line.page for line in body)])
        sections.append(
            Section(
                len(sections) + 1,
                heading.level,
                heading.number,
                heading.title,
                *taxonomy(trail, chapter_level),
                page=heading.page,
                last_page=last_page,
                text=text,
                kind=kind,
                printed_page=book.printed_pages.get(heading.page),
                printed_last_page=book.printed_pages.get(last_page),
                page_starts=_page_starts(book, ordered, offsets),
                emphasis=styles.find(ordered, text, offsets),
            )
        )
    return sections


def _raw_sections(book: Book, headings: list[Heading], bodies: list[list[Line]]) -> list[RawSection]:
    sparse = _sparse_pages(book.lines)
    return [
        RawSection(
            heading,
            [line.text for line in body],
            is_listed=title_key(heading.title) in book.listed,
            has_roman_page=book.printed_pages.get(heading.page, "").islower(),
            is_sparse={heading.page, *(line.page for line in body)} <= sparse,
        )
        for heading, body in zip(headings, bodies, strict=True)
    ]


def _sparse_pages(lines: list[Line]) -> set[int]:
    """A cover or a dedication has far less on it than most pages."""
    sizes: Counter[int] = Counter()
    for line in lines[:2000]:
        sizes[line.page] += len(line.text)
    limit = min(500, 0.4 * median(sizes.values()))
    return {page for page, size in sizes.items() if size < limit}


def _give_back_teaching(bodies: list[list[Line]], kinds: list[str], body: Style) -> None:
    """A box of questions may stand in the middle of a section, which goes on after it without a heading."""
    host = None
    for index, kind in enumerate(kinds):
        if kind == "exercises" and host is not None:
            bodies[index], rest = split_box(bodies[index], body)
            bodies[host] += rest
        else:
            host = index if kind == TEACHING else None


def _give_back_scraps(headings: list[Heading], bodies: list[list[Line]], kinds: list[str]) -> None:
    """A few words that make no sentence, under what was taken for a heading, are the labels of a figure."""
    host = None
    sizes = [sum(len(line.text) for line in lines) for lines in bodies]
    limit = min(_SCRAP, median([size for size in sizes if size] or [0]) / 6)
    for index, (heading, lines) in enumerate(zip(headings, bodies, strict=True)):
        is_sentence = any(line.text[-1] in ".。।" for line in lines) and not lines[0].text[0].islower()
        is_scrap = sizes[index] < limit and not is_sentence
        if kinds[index] == TEACHING and not is_scrap:
            host = index
        elif kinds[index] == TEACHING and host is not None and not heading.number:
            bodies[host], bodies[index] = bodies[host] + lines, []


def _complete_lead_ins(book: Book, headings: list[Heading], bodies: list[list[Line]], kinds: list[str]) -> None:
    """A few lines that only open a case or an example take in its text, where the book gives it no number or entry."""
    sizes = [sum(len(line.text) for line in lines) for lines in bodies]
    limit = min(_LEAD_IN, median([size for size in sizes if size] or [0]) * 0.6)
    for index, following in enumerate(headings[1:]):
        is_minor = not (following.number or following.level == 1 or title_key(following.title) in book.listed)
        is_short = bodies[index] and sizes[index] < limit and headings[index].level > 1
        may_join = is_minor and is_short and kinds[index] == kinds[index + 1] == TEACHING
        if may_join and leads_in([line.text for line in bodies[index]]):
            bodies[index], bodies[index + 1] = bodies[index] + bodies[index + 1], []


def _page_starts(book: Book, lines: list[Line], offsets: list[int]) -> list[PageStart]:
    starts: list[PageStart] = []
    for line, offset in zip(lines, offsets, strict=True):
        if not starts or starts[-1]["page"] != line.page:
            starts.append({"offset": offset, "page": line.page, "printed_page": book.printed_pages.get(line.page)})
    return starts


def _bylines(book: Book, headings: list[Heading]) -> set[Heading]:
    """Headings in a style that is only ever seen right under a larger title: its author or its subtitle.

    Books list them in their outlines and contents, so they keep a row. The text below them is the title's.
    """
    styled, tucked = defaultdict(list), set()
    for above, each in pairwise(headings):
        line = book.lines[each.start]
        styled[line.style, each.level].append(each)
        is_larger = book.lines[above.stop - 1].style.size > line.style.size
        if above.stop == each.start and above.page == each.page and is_larger and not each.number:
            tucked.add(each)
    groups = [group for group in styled.values() if len(tucked.intersection(group)) >= max(5, 0.9 * len(group))]
    return {each for group in groups for each in group if each in tucked}
