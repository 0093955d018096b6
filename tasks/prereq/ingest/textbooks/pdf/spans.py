"""Turn a row into a line: its text, its runs of one style, and its superscripts and subscripts."""

import re
from itertools import pairwise
from operator import attrgetter

from prereq.ingest.textbooks.lines import CELL_GAP, Line, Span, Style
from prereq.ingest.textbooks.pdf.glyphs import SUSPECT, name_glyph, tidy
from prereq.ingest.textbooks.pdf.overprint import printed_once
from prereq.ingest.textbooks.pdf.rows import Row
from prereq.ingest.textbooks.pdf.symbols import symbol, symbol_table
from prereq.ingest.textbooks.pdf.textpage import TextPage
from prereq.ingest.textbooks.pdf.tracking import closed_up
from prereq.ingest.textbooks.scripts import is_script_size, scripted

_Piece = tuple[int, str, Style]  # where a run of a row starts, its text and its style

_SIZE = attrgetter("size")
_WORD_CHARACTER = re.compile(r"\w")
_LEAD = re.compile(r"([\d. ]{0,9}[^.:]{3,70}?(\w) ?[.:]) \W?\w")


def read_line(page: TextPage, row: Row, number: int) -> Line | None:
    """None for a row that is not upright."""
    runs = _runs(page, row)
    if not runs:
        return None
    place, main = runs[0]
    text = closed_up(page, row.start, row.stop, main)
    spans: tuple[Span, ...] = ()
    pieces = _pieces(page, row, text, runs)
    if len(pieces) == 1:
        text, first, last = pieces[0][1], main, main
    else:
        main, first, last = _main_styles(pieces)
        place = next(place for (place, style) in runs if style == main)
        spans = _spans(page, pieces, main, place)
        text = "".join([span.text for span in spans])
    x, y = page.bounds[:2]
    left, right = row.left - x, row.right - x
    line = Line(tidy(text, main.is_code), number, left, right, page.origin(place)[1] - y, main, first, last, 0, spans)
    if spans and (first.bold or first.italic):
        line.lead = _lead(line)
    if len(row.stretches) > 1:
        line.cells += sum(b[0] - a[1] > CELL_GAP * main.size for a, b in pairwise(row.stretches))
        line.stretches = [(start - x, end - x) for start, end in row.stretches]
    may_be_title = 3 < len(text) < 70 and first is last and not text[0].islower()
    if may_be_title and not first.bold and page.is_stroked(runs[0][0]):
        line.embolden()
    if row.has_overlap and (once := printed_once(page, row.start, row.stop, main.size)):
        if len(once) < 0.7 * len(text):
            line.embolden()
        line.text, line.lead = tidy(once), 0
    return line


def _runs(page: TextPage, row: Row) -> list[tuple[int, Style]]:
    """Asking PDFium for each run takes time, and the colours of a line of code are not worth it."""
    if len(row.boxes) == 1:
        return [(row.start, style)] if (style := page.style(row.start, row.stop)) else []
    if len(row.boxes) > 3 and page.has_code and (style := page.style(row.start)) and style.is_code:
        middle = max(row.start, page.text.rfind(" ", row.start, (row.start + row.stop) // 2) + 1)
        others = map(page.style, (row.stop - 1, middle))
        if all(other and other.is_code for other in others):
            return [(row.start, style)]
    return page.runs(row.start, row.stop)


def _pieces(page: TextPage, row: Row, text: str, runs: list[tuple[int, Style]]) -> list[_Piece]:
    """Runs in one style are joined, unless they are small and one is above the other, as in x₁²."""
    pieces, start, last = [], row.start, runs[0][1]
    size = last.size
    for place, style in runs[1:]:
        if style is not last or (style.size < size and abs(page.origin(place)[1] - page.origin(start)[1]) > 2):
            pieces.append((start, read_text(page, start, text[start - row.start : place - row.start], last), last))
            start, last = place, style
    return [*pieces, (start, read_text(page, start, text[start - row.start :], last), last)]


def _spans(page: TextPage, pieces: list[_Piece], main: Style, main_place: int) -> tuple[Span, ...]:
    """A superscript or subscript becomes one span, though it may be set in several fonts."""
    spans: list[Span] = []
    script, last_rise = "", 0.0
    for place, text, style in pieces:
        rise = _rise(page, place, main, main_place) if is_script_size(style, main) else 0
        if rise and rise == last_rise:
            script += text
            spans[-1] = Span(scripted(script, rise, main), style)
        else:
            spans.append(Span(scripted(script := text, rise, main) if rise else text, style))
        last_rise = rise
    return tuple(spans)


def _rise(page: TextPage, place: int, main: Style, main_place: int) -> float:
    """How far small type stands above the baseline. 0 if it stands apart, as a page number beside a title does."""
    x, y = page.origin(place)
    if place > 1 and page.text[place - 1] == " " and x - page.origin(place - 2)[0] > 1.4 * main.size:
        return 0
    return round(page.origin(main_place)[1] - y, 1)


def read_text(page: TextPage, start: int, text: str, style: Style) -> str:
    """Give a meaning to the glyphs that the file leaves without one. `text` begins at `start`."""
    if table := symbol_table(style.font):
        if table.keys().isdisjoint(map(ord, text)) and max(text) < "\uf020":
            return text
        return "".join(
            symbol(glyph, table, page.is_unmapped(place))
            if glyph != " " and (ord(glyph) in table or glyph >= "\uf020")
            else glyph
            for place, glyph in enumerate(text, start)
        )
    if (text.isascii() and text.isprintable()) or not SUSPECT.search(text):
        return text

    def name(found: re.Match[str]) -> str:
        return name_glyph(found[0], style.font) if page.is_unmapped(start + found.start()) else found[0]

    return SUSPECT.sub(name, text)


def _main_styles(pieces: list[_Piece]) -> tuple[Style, Style, Style]:
    """The styles of most of a line, of its first word and of its last."""
    words = [piece for piece in pieces if _WORD_CHARACTER.search(piece[1])] or pieces
    first, last = words[0][2], words[-1][2]
    lengths: dict[Style, float] = {}
    for _, text, style in words:
        lengths[style] = lengths.get(style, 0) + len(text) * style.size**3
    main = max(lengths, key=lengths.__getitem__)
    if all(text.upper() == text for _, text, style in words if style is main):  # small capitals, made by scaling
        full = max((style for style in lengths if style.font == main.font), key=_SIZE)
        return full, full if first.font == main.font else first, full if last.font == main.font else last
    return first if first == last or main.size < 0.85 * first.size else main, first, last


def _lead(line: Line) -> int:
    """Where a bold or italic opening ends, if it ends with a stop."""
    if not (found := _LEAD.match(line.text)):
        return 0
    opening = tidy(next((text for text, style in line.spans if style == line.first), ""))
    return found.end(1) if found.end(2) <= len(opening) < found.end() else 0
