"""Short runs of lines that stand out from the body, and so might be headings."""

from dataclasses import dataclass
from functools import reduce

from prereq.textbooks.book import Book
from prereq.textbooks.lines import Line, Style, letters
from prereq.textbooks.numbering import Numbered, split_number

_MAX_LINES = 4
_MAX_CHARACTERS = 200


@dataclass(slots=True)
class Candidate:
    start: int
    stop: int
    text: str
    numbered: Numbered
    style: Style
    has_label_line: bool = False  # "Chapter 3" stands on a line of its own

    @property
    def font(self) -> tuple[Style, int, str]:
        """The paper's unit of classification, split by numbering: "3.1", "3.1.2" and "Figure 3" may share a style."""
        return self.style, self.numbered.depth, "" if self.numbered.number else self.numbered.label


def find_candidates(book: Book, body: Style) -> list[Candidate]:
    lines, found = book.lines, []
    start = 0
    while start < len(lines):
        line, stop = lines[start], start + 1
        if _stands_out(line, body):
            while stop < len(lines) and _wraps(lines[stop - 1], lines[stop], body):
                stop += 1
            if stop - start <= _MAX_LINES:
                text = reduce(book.prose.join, (each.text for each in lines[start:stop]))
                found.append(_candidate(start, stop, text, line))
        start = stop
    found = _join_labels(found, lines, body)
    return [each for each in found if _could_be_title(each.text)]


def _candidate(start: int, stop: int, text: str, line: Line) -> Candidate:
    numbered = split_number(text)
    # A title may be set as code or as a formula. Its number never is.
    is_like_number = numbered.number and abs(line.first.size - line.style.size) < 0.15 * line.style.size
    return Candidate(start, stop, text, numbered, line.first if is_like_number else line.style)


def _stands_out(line: Line, body: Style) -> bool:
    style = line.style
    if style == body and line.first == body:
        text = line.text
        return len(text) < 70 and (text.isupper() or (text[0].isdigit() and split_number(text).depth > 1))
    return style.size > 0.88 * body.size or (style.size > 0.7 * body.size and (style.bold or line.text.isupper()))


def _wraps(last: Line, line: Line, body: Style) -> bool:
    """Whether `line` goes on with the heading, or the paragraph, that `last` is part of."""
    size = last.style.size
    if line.page != last.page or not 0 < line.y - last.y < (1.65 if size < 1.3 * body.size else 2) * size:
        return False
    is_large = size > 1.15 * body.size and abs(line.style.size - size) < 0.05 * size
    if not is_large and not {last.style, last.last} & {line.style, line.first} - {body}:
        return False
    if line.left > last.right or line.right < last.left or split_number(line.text).depth > 1:
        return False
    return not _is_label(last.text)


def _is_label(text: str) -> bool:
    return len(text) < 20 and not split_number(text).title


def _join_labels(found: list[Candidate], lines: list[Line], body: Style) -> list[Candidate]:
    """Join "Chapter 3", or a large "3", to the title after it or else before it."""
    joined: list[Candidate] = []
    for each in found:
        last = joined[-1] if joined else None
        if last and last.stop == each.start and lines[last.start].page == lines[each.start].page:
            if both := _labelled(last, each, body) or (
                each.style.size > 1.5 * body.size and _labelled(each, last, body)
            ):
                joined[-1] = both
                continue
        joined.append(each)
    return joined


def _labelled(label: Candidate, title: Candidate, body: Style) -> Candidate | None:
    numbered = label.numbered
    if title.has_label_line or label.has_label_line:
        return None
    start, stop = min(label.start, title.start), max(label.stop, title.stop)
    is_large = label.style.size > 1.3 * body.size
    if label.start < title.start and " " not in label.text and title.text.isdecimal():  # "CHAPTER" beside a large "3"
        both = split_number(text := f"{label.text} {title.text}")
        return Candidate(start, stop, text, both, title.style) if both.number else None
    if is_large and numbered.label and label.text.count(" ") == 1 and title.style.size >= label.style.size:
        numbered = Numbered(numbered.label, label.text.split(" ")[1].rstrip("."), "")  # "Chapter 3" in any language
    if not numbered.number or numbered.title or title.numbered.number or len(letters(title.text)) < 2:
        return None
    is_prominent = title.style.size > 1.1 * body.size or title.style.bold or title.text.isupper()
    if not is_prominent or not (numbered.label or is_large or numbered.depth > 1):
        return None
    text = f"{label.text} {title.text}"
    return Candidate(start, stop, text, numbered._replace(title=title.text), title.style, has_label_line=True)


def _could_be_title(text: str) -> bool:
    count = len(letters(text))
    return len(text) <= _MAX_CHARACTERS and count >= max(2, 0.3 * len(text))
