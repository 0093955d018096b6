"""Describe each candidate by its own line, and by all the lines in its font. Sizes are relative to the body's."""

import math
from collections import Counter

from prereq.ingest.textbooks.headings.candidates import Candidate, by_font
from prereq.ingest.textbooks.layout.book import Book
from prereq.ingest.textbooks.lines import Line, Style, letters
from prereq.ingest.textbooks.numbering import is_usual_title, title_key

# Each feature, and whether more of it can only make a heading more likely (1), less likely (-1), or either (0).
_OF_LINE = {
    "space_above": 1,
    "space_below": 0,
    "opens_page": 1,
    "width": 0,
    "rows": -1,
    "one_style": 1,
    "ends_in_stop": -1,
    "starts_small": -1,
    "mostly_letters": 1,
    "listed": 1,
    "in_sequence": 1,
    "repeats": -1,
    "prose_follows": 1,
    "shares_row": -1,
    "usual_title": 1,
}
_OF_FONT = {
    "size": 1,
    "bold": 1,
    "italic": 0,
    "capitals": 1,
    "colour": 1,
    "depth": 1,
    "apart": 1,
    "label_line": 1,
    "caption": -1,
    "frequency": 0,
    "spread": 1,
    "short_share": 1,
    "larger_fonts": -1,
    "front": -1,
}
FEATURES = {**_OF_LINE, **{f"font_{name}": sign for name, sign in _OF_LINE.items()}, **_OF_FONT}


def describe(book: Book, body: Style, candidates: list[Candidate]) -> list[list[float]]:
    """A row of `FEATURES` for each candidate."""
    if not candidates:
        return []
    lines, fonts = book.lines, by_font(candidates)
    rows = _line_rows(book, body, candidates)
    first_page, pages = lines[0].page, lines[-1].page - lines[0].page + 1
    lines_in_style = Counter(line.style for line in lines)
    candidate_lines: Counter[Style] = Counter()
    for each in candidates:
        candidate_lines[each.style] += each.stop - each.start
    usual_sizes = {font[0].size for font, members in fonts.items() if len(members) >= 3}
    for (style, depth, label, is_apart, _), members in fonts.items():
        on_pages = [lines[candidates[index].start].page for index in members]
        # Coarse means keep the trees from telling fonts apart by differences that are only chance.
        means = [
            round(4 * sum(column) / len(members)) / 4
            for column in zip(*(rows[index] for index in members), strict=True)
        ]
        font = [
            style.size / body.size,
            style.bold and not body.bold,
            style.italic,
            sum(candidates[index].text.isupper() for index in members) / len(members),
            math.dist(style.colour, body.colour) / 255,
            depth,
            is_apart,
            sum(candidates[index].has_label_line for index in members) / len(members),
            bool(label) and not is_usual_title(label),
            min(1, len(members) / pages),
            (on_pages[-1] - on_pages[0] + 1) / pages,
            min(1, candidate_lines[style] / max(1, lines_in_style[style])),
            sum(size > 1.04 * style.size for size in usual_sizes),
            # Title pages are set large too, but a chapter in a file of its own has none.
            pages > 50 and on_pages[-1] - first_page < 5,
        ]
        for index in members:
            rows[index] += means + font
    return rows


def _line_rows(book: Book, body: Style, candidates: list[Candidate]) -> list[list[float]]:
    lines = book.lines
    widths = sorted(line.right - line.left for line in lines if line.style == body)
    full_width = max(1.0, widths[len(widths) * 4 // 5])
    leading = book.leading
    keys = [title_key(each.text) for each in candidates]
    repeats = Counter(keys)
    has_contents = sum(key in book.listed for key in repeats) >= 3
    large = [each.text for each in candidates if each.style.size > 1.15 * body.size]
    stops = ":" if sum(text[-1] == "." for text in large) > 0.5 * len(large) else ".:。"  # older books stop every title
    rows = []
    for each, key, in_sequence in zip(candidates, keys, _in_sequence(candidates), strict=True):
        first, last, title = lines[each.start], lines[each.stop - 1], each.numbered.title or each.text
        before = lines[each.start - 1] if each.start and lines[each.start - 1].page == first.page else None
        after = lines[each.stop] if each.stop < len(lines) else None
        following = lines[each.stop : each.stop + 4]
        rows.append(
            [
                _space(before, first, leading),
                _space(last, after, leading),
                before is None,
                min(1.2, (first.right - first.left) / full_width),
                each.stop - each.start - each.has_label_line,
                first.first == last.last or each.has_label_line,
                (title[-1] in stops) + 2 * (title[-1] in ",;={}"),
                title[0].islower() or not (title[0].isalnum() or title[0] in "\"“„«¿¡'"),
                len(letters(title)) > 0.7 * len(title.replace(" ", "")),
                (1 if key in book.listed else -1) if has_contents else 0,
                in_sequence,
                min(repeats[key], 10),
                any(
                    line.style.size >= 0.9 * body.size and line.right - line.left > 0.7 * full_width
                    for line in following
                ),
                any(
                    other and other.page == first.page and abs(other.y - first.y) < 0.5 * body.size
                    for other in (before, after)
                ),
                is_usual_title(title),
            ]
        )
    return rows


def _space(upper: Line | None, lower: Line | None, leading: float) -> float:
    """From baseline to baseline, in lines of the body. The edge of a page or a column counts as a usual gap."""
    if upper and lower and upper.page == lower.page and lower.y > upper.y - 3 * leading:
        return min(4.0, (lower.y - upper.y) / leading)
    return 2.5


def _in_sequence(candidates: list[Candidate]) -> list[int]:
    """1 where a number follows or leads to its neighbour in the same font, as 3.2 does 3.1; -1 where it does not."""
    result = [-bool(each.numbered.number) for each in candidates]
    latest: dict[object, tuple[int, str, int]] = {}
    for index, each in enumerate(candidates):
        parent, _, end = (each.numbered.number or "").replace("-", ".").rpartition(".")
        if not end.isdecimal():
            result[index] = 0
            continue
        if each.font in latest:
            before, old_parent, old_end = latest[each.font]
            if parent == old_parent and int(end) == old_end + 1:
                result[index] = result[before] = 1
            elif parent != old_parent and int(end) <= 1:
                result[index] = 1
        latest[each.font] = index, parent, int(end)
    return result
