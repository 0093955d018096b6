"""Short runs of lines that stand out from the body, and so might be headings."""

from collections import defaultdict
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import Line, Style, letters
from prereq.ingest.textbooks.numbering import Numbered, is_name, split_number

_MAX_LINES = 4
_MAX_CHARACTERS = 200


class Font(NamedTuple):
    """The paper's unit of classification, split further: "3.1", "Figure 3" and a bold phrase may share a style."""

    style: Style
    depth: int
    caption: str
    is_apart: bool
    in_capitals: bool


@dataclass(slots=True)
class Candidate:
    start: int
    stop: int
    text: str
    numbered: Numbered
    style: Style
    is_apart: bool = True  # it is large, or else alone on its rows, with space above
    has_label_line: bool = False  # "Chapter 3" stands on a line of its own

    @property
    def font(self) -> Font:
        numbered = self.numbered
        in_capitals = len(numbered.title) > 8 and numbered.title.isupper()
        return Font(self.style, numbered.depth, "" if numbered.number else numbered.label, self.is_apart, in_capitals)


def find_candidates(book: Book, body: Style) -> list[Candidate]:
    lines, found = book.lines, []
    start = 0
    while start < len(lines):
        line, stop = lines[start], start + 1
        if _stands_out(line, lines[stop] if stop < len(lines) else None, body):
            while stop < len(lines) and _wraps(line, lines[stop - 1], lines[stop], body):
                stop += 1
            if stop - start <= _MAX_LINES:
                found.append(_candidate(book, start, stop, body))
        start = stop
    found = _join_labels(found, lines, body)
    return [each for each in found if _could_be_title(each, lines[each.start], body) and not _in_table(each, lines)]


def by_font(candidates: list[Candidate]) -> dict[Font, list[int]]:
    """The places of each font's candidates."""
    fonts = defaultdict(list)
    for index, each in enumerate(candidates):
        fonts[each.font].append(index)
    return fonts


def _candidate(book: Book, start: int, stop: int, body: Style) -> Candidate:
    line = book.lines[start]
    text = reduce(book.prose.join, [each.text for each in book.lines[start:stop]])
    numbered = split_number(text)
    # A title may be set as code or as a formula. Its number never is.
    is_like_number = numbered.number and abs(line.first.size - line.style.size) < 0.15 * line.style.size
    style = line.first if is_like_number else line.style
    if style.size > 1.25 * body.size or numbered.depth > 1:
        return Candidate(start, stop, text, numbered, style)
    above = book.lines[start - 1]
    has_space = not start or above.page != line.page or abs(line.y - above.y) > 1.25 * book.leading
    is_whole = not line.lead and line.first == style and book.lines[stop - 1].last.bold == style.bold
    is_apart = has_space and is_whole and not text[0].islower() and text[-1] not in ",;:"
    return Candidate(start, stop, text, numbered, style, is_apart)


def _stands_out(line: Line, after: Line | None, body: Style) -> bool:
    style = line.style
    if style == body:
        # Perhaps only its number or its capitals mark it. Numbered exercises are longer, or end as sentences do.
        text = line.text
        runs_on = after and (
            after.text[0].islower() or (len(text) > 25 and abs(line.right - after.right) < 3 * body.size)
        )
        if len(text) > 60 or text[-1] in ".?,;" or runs_on:
            return False
        return text.isupper() or line.first.bold or (text[0].isdigit() and split_number(text).depth > 1)
    if style.bold or line.text.isupper():
        return style.size > 0.7 * body.size
    return style.size > (0.88 if style.italic or style.colour != body.colour else 0.96) * body.size


def _wraps(first: Line, last: Line, line: Line, body: Style) -> bool:
    """Whether `line` goes on with the heading, or the paragraph, that runs from `first` to `last`."""
    size = first.style.size
    if line.page != last.page or line.lead or not 0 < line.y - last.y < (1.65 if size < 1.3 * body.size else 2) * size:
        return False
    is_large = size > 1.15 * body.size and abs(line.style.size - size) < 0.05 * size
    # Small capitals are smaller than the capitals beside them, and the sizes in a scan are only estimates.
    is_like = (line.style.font, line.style.colour) == (first.style.font, first.style.colour) and line.style != body
    is_small_capitals = line.text.isupper() and last.text.isupper() and 0.6 * size < line.style.size < 1.1 * size
    is_tail = line.text[0].islower() and size > 1.15 * body.size and 0.8 * size < line.style.size < 1.2 * size
    is_same = {last.style, last.last} & {line.style, line.first} - {body}
    if not (is_large or is_same or (is_like and (is_small_capitals or is_tail))):
        return False
    numbered = split_number(line.text)
    if line.left > last.right or line.right < last.left or numbered.depth > 1:
        return False
    return not _is_label(last.text) and not (numbered.label and line.style.font != last.style.font)


def _is_label(text: str) -> bool:
    return len(text) < 20 and not (split_number(text).title and split_number(f"chapter {text}").title)


def _join_labels(found: list[Candidate], lines: list[Line], body: Style) -> list[Candidate]:
    """Join "Chapter 3", or a large "3", to the title after it or else before it."""
    joined: list[Candidate] = []
    for each in found:
        both = None
        if joined and joined[-1].stop == each.start and lines[joined[-1].start].page == lines[each.start].page:
            both = _word_and_number(joined[-1], each) or _labelled(joined[-1], each, body)
            if not both and each.style.size > 1.5 * body.size and joined[-1].style.size > 1.2 * body.size:
                both = _labelled(each, joined[-1], body)
        if both:
            joined[-1] = both
        else:
            joined.append(each)
    return joined


def _word_and_number(word: Candidate, number: Candidate) -> Candidate | None:
    """The word "Chapter" above a large "3" or "Three"."""
    if not word.text.isalpha() or len(number.text) > 10:
        return None
    numbered = split_number(text := f"{word.text} {number.text}")
    return Candidate(word.start, number.stop, text, numbered, number.style) if not numbered.title else None


def _labelled(label: Candidate, title: Candidate, body: Style) -> Candidate | None:
    numbered, is_large = label.numbered, label.style.size > 1.3 * body.size
    is_word_and_number = numbered.label and not numbered.number and label.text.count(" ") == 1
    if is_word_and_number and is_large and title.style.size >= label.style.size:  # "Chapter 3" in any language
        numbered = Numbered(numbered.label, label.text.split(" ")[1].rstrip("."), "")
    if not numbered.number or numbered.title or title.numbered.number or not letters(title.text):
        return None
    if len(letters(title.text)) < 2 and not is_name(title.text):
        return None
    is_prominent = title.style.size > 1.1 * body.size or title.style.bold or title.text.isupper()
    if not is_prominent or not (numbered.label or is_large or numbered.depth > 1):
        return None
    start, stop, text = min(label.start, title.start), max(label.stop, title.stop), f"{label.text} {title.text}"
    return Candidate(start, stop, text, numbered._replace(title=title.text), title.style, has_label_line=True)


def _in_table(each: Candidate, lines: list[Line]) -> bool:
    """A table's header has cells, or stands among lines in its style that have."""
    if each.numbered.depth > 1 or each.has_label_line:
        return False
    first, last = lines[each.start], lines[each.stop - 1]
    is_numbered = bool(each.numbered.number or each.numbered.label)
    if any(line.cells > 1 + is_numbered for line in lines[each.start : each.stop]):
        return True
    return not is_numbered and any(
        line.cells > 2 and line.style == first.style and line.page == first.page
        for line in lines[max(0, each.start - 3) : each.stop + 3]
        if first.y - 1.6 * first.style.size < line.y < last.y + 1.6 * first.style.size
    )


def _could_be_title(each: Candidate, line: Line, body: Style) -> bool:
    if not (each.is_apart or each.style.bold or line.lead or each.style.size > 1.08 * body.size):
        return False
    is_worded = len(letters(each.text)) >= max(2, 0.3 * len(each.text))
    # A single letter with no number or sign heads a part of an index.
    title = each.numbered.title
    is_marked = each.numbered.depth > 1 or (each.numbered.label and each.numbered.number) or title.endswith(("++", "#"))
    return len(each.text) <= _MAX_CHARACTERS and (is_worded or (bool(is_marked) and is_name(title)))
