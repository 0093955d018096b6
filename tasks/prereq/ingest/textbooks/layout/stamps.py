"""Leave out a buyer's or a library's stamp, which is put at another place on each page so that it is hard to remove."""

from collections import defaultdict

from prereq.ingest.textbooks.lines import Line, Page, Style, letters

_MIN_LETTERS = 10
_PALE = 140  # of 255, in red, green and blue alike


def without_stamps(pages: list[Page], body: Style) -> list[Page]:
    """A heading may recur on most pages too, but it is not pale, keeps to the margin and is printed over nothing."""
    same: dict[str, list[Line]] = defaultdict(list)
    for page in pages:
        for line in page.lines:
            if not line.spans and (line.style != body or line is page.lines[-1] or line is page.lines[0]):
                same[letters(line.text)].append(line)
    enough = max(2, 0.6 * sum(bool(page.lines) for page in pages))
    stamps: set[int] = set()
    for words, lines in same.items():
        if len(words) < _MIN_LETTERS or len({line.page for line in lines}) < enough:
            continue
        style, lefts = lines[0].style, {round(line.left / 4) for line in lines}
        if len({round(line.y / 5) for line in lines}) < min(3, len(lines)):
            continue  # a running head, which may hold the page's number
        is_pale = min(body.colour) < _PALE < min(style.colour) < 250
        wanders = len(lefts) > 2 and not style.bold and not style.is_code
        overprints = sum(_overprints(line, pages[line.page - 1].lines) for line in lines) > 0.3 * len(lines)
        if is_pale or wanders or overprints:
            stamps.update(map(id, lines))
    return [page._replace(lines=[line for line in page.lines if id(line) not in stamps]) for page in pages]


def _overprints(stamp: Line, lines: list[Line]) -> bool:
    return any(
        abs(line.y - stamp.y) < 0.6 * line.style.size and min(line.right, stamp.right) - max(line.left, stamp.left) > 20
        for line in lines
        if line is not stamp
    )
