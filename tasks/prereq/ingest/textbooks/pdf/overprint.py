"""Undo bold and shadows that were faked by printing the same text several times, slightly shifted."""

from itertools import groupby, pairwise

from prereq.ingest.textbooks.lines import Line
from prereq.ingest.textbooks.pdf.textpage import TextPage


def printed_once(page: TextPage, start: int, stop: int, size: float) -> str | None:
    """The text of a row with each letter once, or None if no letter is repeated."""
    places = [place for place in range(start, stop) if page.text[place] != " "]
    # The letters of a ligature share an origin.
    glyphs = [(x, y, list(run)) for (x, y), run in groupby(places, page.origin)]
    kept: list[tuple[float, float, str, int]] = []
    for x, y, run in sorted(glyphs):
        glyph = "".join(page.text[place] for place in run)
        if not any(glyph == old[2] and abs(x - old[0]) + abs(y - old[1]) < 0.18 * size for old in kept[-3:]):
            kept.append((x, y, glyph, run[0]))
    if len(kept) == len(glyphs):
        return None
    # The spaces that PDFium put between the copies mean nothing, so measure the gaps again.
    spaces = [" " * (b[0] - a[0] - page.width(a[3]) > 0.15 * size) for a, b in pairwise(kept)]
    return "".join(space + glyph[2] for space, glyph in zip(["", *spaces], kept, strict=True))


def without_copies(lines: list[Line]) -> list[Line]:
    """Drop each line that is printed over an earlier one."""
    seen: dict[str, Line] = {}
    kept = []
    for line in lines:
        old = seen.get(line.text)
        if old and abs(old.left - line.left) + abs(old.y - line.y) < 0.25 * line.style.size:
            old.embolden()
        else:
            seen[line.text] = line
            kept.append(line)
    return kept
