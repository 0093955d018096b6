"""Find the lines that a book's bookmarks point at."""

from collections import defaultdict
from difflib import SequenceMatcher
from itertools import pairwise

from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import UNMAPPED, Bookmark, Heading, letters
from prereq.ingest.textbooks.numbering import PARTS, split_number, title_key
from prereq.ingest.textbooks.pdf.glyphs import tidy

_MAX_LINES = 4


def locate(book: Book, bookmarks: list[Bookmark]) -> list[Heading]:
    """A heading for each bookmark whose title is printed on its page or the next, in book order."""
    on_page = defaultdict(list)
    for index, line in enumerate(book.lines):
        on_page[line.page].append(index)
    runs: dict[int, list[tuple[int, int, str]]] = {}
    taken: set[int] = set()
    headings = []
    for mark in bookmarks:
        title = tidy(mark.title)
        for page in (mark.page, mark.page + 1):
            if page not in runs:
                runs[page] = _runs(book, on_page[page])
            if span := _best(book, title, [run for run in runs[page] if taken.isdisjoint(range(*run[:2]))]):
                heading = _heading(book, title, mark.level, *span, taken)
                taken.update(range(heading.start, heading.stop))
                headings.append(heading)
                break
    top = min((each.level for each in headings), default=1)  # "Main Matter" and the like are printed nowhere
    return _mark_chapters(book, [each._replace(level=each.level - top + 1) for each in sorted(headings)])


def is_good(book: Book, bookmarks: list[Bookmark], located: list[Heading]) -> bool:
    """Bookmarks named after files or pages are not found, and those for only a few chapters leave long gaps."""
    if len(located) < max(3, 0.7 * len(bookmarks)):
        return False
    pages = [book.lines[0].page, *(heading.page for heading in located), book.lines[-1].page]
    longest_gap = max(b - a for a, b in pairwise(pages))
    length = pages[-1] - pages[0]
    return longest_gap <= max(10, 0.3 * length) and length <= 15 * len(located)


def _runs(book: Book, indexes: list[int]) -> list[tuple[int, int, str]]:
    """Each line of a page, alone and with the lines of its size that follow, as (start, stop, key)."""
    runs = []
    for start in indexes:
        key = title_key(book.lines[start].text)
        runs.append((start, start + 1, key))
        size = book.lines[start].style.size
        for stop in range(start + 2, min(start + _MAX_LINES, indexes[-1] + 1) + 1):
            line = book.lines[stop - 1]
            if len(key) > 120 or abs(line.style.size - size) > 0.1 * size:
                break
            key += letters(line.text)
            runs.append((start, stop, key))
    return runs


def _best(book: Book, title: str, runs: list[tuple[int, int, str]]) -> tuple[int, int] | None:
    keys = {title_key(title), letters(title)} - {""}
    found = [run for run in runs if run[2] in keys]
    if not found and keys:
        matcher = SequenceMatcher(None, b=title_key(title), autojunk=False)
        ratios = {}
        for run in runs:
            matcher.set_seq1(run[2])
            if matcher.real_quick_ratio() >= 0.8 and matcher.quick_ratio() >= 0.8:
                ratios[run] = matcher.ratio()
        found = [run for run, ratio in ratios.items() if ratio >= max(0.8, *ratios.values())]
    if not found:
        return None
    return max(found, key=lambda run: (book.lines[run[0]].style.size, book.lines[run[0]].style.bold, -run[1]))[:2]


def _heading(book: Book, title: str, level: int, start: int, stop: int, taken: set[int]) -> Heading:
    lines, page = book.lines, book.lines[start].page
    marked, printed = split_number(title), split_number(lines[start].text)
    number = marked.number or printed.number
    if start and start - 1 not in taken and lines[start - 1].page == page and not printed.number:
        above = split_number(lines[start - 1].text)
        if above.number and not above.title:  # "Chapter 3" on a line of its own
            start, number = start - 1, number or above.number
    if not marked.title and stop < len(lines) and lines[stop].page == page and _is_title(book, stop):
        # The bookmark says only "Chapter 3", and the page says more.
        title, style = lines[stop].text, lines[stop].style
        stop += 1
        while stop < len(lines) and lines[stop].page == page and lines[stop].style == style and stop - start < 5:
            title, stop = book.prose.join(title, lines[stop].text), stop + 1
        return Heading(start, stop, page, level, number, title)
    if UNMAPPED in title:
        on_page = " ".join(line.text for line in lines[start:stop])
        return Heading(start, stop, page, level, number, split_number(on_page).title)
    return Heading(start, stop, page, level, number, (marked.title or title).removeprefix(f"{number} "))


def _is_title(book: Book, index: int) -> bool:
    line = book.lines[index]
    return line.text.isupper() or line.style.bold or line.style.size >= book.lines[index - 1].style.size * 0.95


def _mark_chapters(book: Book, headings: list[Heading]) -> list[Heading]:
    """Numbers tell chapters from parts and sections. Without them, chapters are the top level."""
    depths = [each.number.count(".") + 1 if each.number else 0 for each in headings]
    are_parts = [split_number(book.lines[each.start].text).label in PARTS for each in headings]
    numbered = [
        each
        for each, depth, is_part in zip(headings, depths, are_parts, strict=True)
        if depth == 1 and not is_part and each.level <= 2
    ]
    # "1", "2" and so on may also count the sections of each chapter, starting again in the next.
    chapters = set(numbered) if len({each.number for each in numbered}) >= max(2, 0.7 * len(numbered)) else set()
    top = min((each.level for each in chapters or headings), default=1)
    return [
        each._replace(is_chapter=each in chapters or (each.level == top and depth < 2 and not (is_part and chapters)))
        for each, depth, is_part in zip(headings, depths, are_parts, strict=True)
    ]
