"""Keep examples, activities and boxes inside their sections, and set summaries and exercises apart from them."""

import re
from bisect import bisect_left
from collections import defaultdict

from prereq.ingest.textbooks.headings.candidates import Candidate, find_candidates
from prereq.ingest.textbooks.headings.levels import MAX_LEVEL
from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import Heading, Line, Style, body_style, is_wordless
from prereq.ingest.textbooks.numbering import split_number, title_key
from prereq.ingest.textbooks.titles import is_box_title, is_caption, kind_of_title

_ITEM = re.compile(r"\W?(\d{1,2}(\.\d+)?|[a-z]|[ivx]+)[.)]? ")
_LABELS = 20  # lines that a figure may hold


def is_closing_title(each: Candidate, body: Style) -> bool:
    """ "Summary" or "Exercises", standing alone, is a heading however modest its type."""
    is_marked = each.style.size > 1.08 * body.size or (each.style.bold and each.style.size > 0.9 * body.size)
    is_alone = each.is_apart and ":" not in each.text and not each.numbered.label and not each.numbered.number
    return is_marked and is_alone and len(each.text) < 40 and bool(kind_of_title(each.text))


def with_closing_titles(book: Book, headings: list[Heading]) -> list[Heading]:
    """Bookmarks stop at some depth, and often leave out the summary or the exercises that end a section."""
    body = body_style(book.lines)
    candidates = [each for each in find_candidates(book, body) if each.is_apart and not each.numbered.label]
    starts = [each.start for each in candidates]
    added = []
    for heading, end in zip(headings, [*(each.start for each in headings[1:]), len(book.lines)], strict=True):
        inside = candidates[bisect_left(starts, heading.stop) : bisect_left(starts, end)]
        closing = {each.style for each in inside if is_closing_title(each, body)}
        for each in reversed(inside):
            if is_closing_title(each, body) and each.stop <= end:
                level, page = min(heading.level + 1, MAX_LEVEL), book.lines[each.start].page
                added.append(Heading(each.start, each.stop, page, level, None, each.text))
            elif each.style in closing:
                break
    return sorted(headings + added)


def without_boxes(book: Book, headings: list[Heading]) -> list[Heading]:
    """A box is known by its title, or in a book with numbered sections, by how it is set."""
    body = body_style(book.lines)
    ends = [*(each.start for each in headings[1:]), len(book.lines)]
    texts = {each: book.lines[each.stop : min(end, each.stop + 8)] for each, end in zip(headings, ends, strict=False)}
    sections = [each for each in headings if each.is_dotted]
    section_level = min((each.level for each in sections), default=MAX_LEVEL)
    centred = {each for each in headings if _is_centred(book.lines[each.start], texts[each])}
    if len(centred.intersection(sections)) > 0.3 * len(sections):
        centred = set()

    captions = defaultdict(list)
    for line in book.lines:
        if line.style.bold and is_caption(line.text):
            captions[line.page].append(line)

    def is_box(heading: Heading) -> bool:
        if not heading.number and (is_caption(heading.title) or not any(map(str.isalnum, heading.title))):
            return True
        if heading.is_chapter or heading.is_dotted or heading.level == 1:
            return False
        if is_box_title(heading.title) or kind_of_title(heading.title):
            return is_box_title(heading.title) and not heading.number
        if "=" in heading.title and is_wordless(heading.title) and not heading.number:
            return True
        if title_key(heading.title) in book.listed:
            return False
        if not heading.number and _belongs_to_a_table(book.lines[heading.start], captions[heading.page]):
            return True
        is_minor = heading.level > section_level
        if (is_minor or book.lines[heading.start].style.size < 1.05 * body.size) and _is_sentence(
            heading, texts[heading]
        ):
            return True
        return is_minor and (heading in centred or _is_inset(heading, texts[heading], body))

    return [each for each in headings if not is_box(each) and not _interrupts(each, book.lines, body)]


def _belongs_to_a_table(line: Line, captions: list[Line]) -> bool:
    """Right under a bold caption, and no larger, stand its own second line and the heads of the columns."""
    return any(
        0 < line.y - caption.y < 2.5 * caption.style.size and line.style.size <= caption.style.size
        for caption in captions
        if line.left > caption.left
    )


def _interrupts(heading: Heading, lines: list[Line], body: Style) -> bool:
    """The labels of a figure may look like headings, but a sentence goes on past them."""
    if heading.number or heading.is_chapter:
        return False
    before, after = lines[max(0, heading.start - _LABELS) : heading.start], lines[heading.stop : heading.stop + _LABELS]
    last = next((line for line in reversed(before) if line.style == body and len(line.text) > 20), None)
    first = next((line for line in after if line.style == body and len(line.text) > 20), None)
    if not last or not first or sum(len(line.text) > 30 for line in after[: after.index(first)]) > 1:
        return False
    is_above = first.page == heading.page and first.y < lines[heading.start].y  # what a heading heads is below it
    return is_above and last.text[-1].islower() and first.text[0].islower()


def split_box(lines: list[Line], body: Style) -> tuple[list[Line], list[Line]]:
    """The lines under a heading that are in its box, and the rest. All are in it unless it has a type of its own."""
    prose = [index for index, line in enumerate(lines) if len(line.text) > 20 and not is_wordless(line.text)]
    items = [index for index in prose if _ITEM.match(lines[index].text)]
    if not prose or _is_like(style := lines[(items or prose)[0]].style, body):
        return lines, []
    # The body may run beside the box, so the box goes on at least to the last question in its numbering.
    last, number = prose[0], 1
    for index in items:
        if lines[index].text.startswith(f"{number}.") and not _is_like(lines[index].style, body):
            last, number = index, number + 1
    end = next((index for index in range(last, len(lines)) if _ends_box(lines[index], style, body)), len(lines))
    beside = [line for line in lines[:end] if line.style.font == body.font and _is_like(line.style, body)]
    moved = set(map(id, beside))
    return [line for line in lines[:end] if id(line) not in moved], beside + lines[end:]


def _ends_box(line: Line, box: Style, body: Style) -> bool:
    starts_other = is_box_title(line.text) and bool(split_number(line.text).label)
    is_body = len(line.text) > 30 and _is_like(line.style, body) and not _ITEM.match(line.text)
    return line.style != box and (starts_other or (is_body and line.text[0].isupper()))


def _is_sentence(heading: Heading, lines: list[Line]) -> bool:
    """Whether it is a sentence of the body that is set in bold."""
    runs_on = (
        bool(lines) and lines[0].text[0].islower() and not lines[0].style.is_code and heading.title[-1] not in ".:?"
    )
    return len(heading.title) > 60 and (heading.title[-1] == "." or ". " in heading.title or runs_on)


def _is_inset(heading: Heading, lines: list[Line], body: Style) -> bool:
    """Whether a minor heading is a label in a figure, or the title of a box."""
    if any(is_caption(line.text) and line.style != body for line in lines[:2]):
        return True
    prose = [line for line in lines[:8] if len(line.text) > 20 and not is_wordless(line.text)][:3]
    if is_wordless(heading.title) and " " in heading.title:
        return True
    if prose and prose[0] is lines[0] and prose[0].text[0].islower() and heading.title[-1] not in ".:":
        return True
    return bool(prose) and not any(_is_like(line.style, body) for line in prose)


def _is_centred(line: Line, below: list[Line]) -> bool:
    return line.left > min((other.left for other in below[:3]), default=line.left) + 2.5 * line.style.size


def _is_like(style: Style, body: Style) -> bool:
    is_same_size = abs(style.size - body.size) < 0.04 * body.size
    return is_same_size and style.italic == body.italic and (style.colour == body.colour or max(style.colour) < 60)
