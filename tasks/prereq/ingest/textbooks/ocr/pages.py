"""Which of a book's pages need OCR, and the book with what OCR has read in their place."""

import logging
import math
import re
from dataclasses import replace
from pathlib import Path

from prereq.ingest.textbooks.lines import Line, Page, body_style, page_list
from prereq.ingest.textbooks.ocr.garbled import find_garbled

_SCRIPTS = "It reads Latin, Chinese and Japanese scripts. For others, add a text layer with another program."
_ALIKE = 80  # of 100: OCR misreads small print


def find_scanned(pages: list[Page]) -> list[int]:
    """Pictures of print, and pages whose text is nonsense."""
    pictures = {number for number, page in enumerate(pages, 1) if page.is_picture}
    if all(page.in_margin(line) for page in pages for line in page.lines):
        pictures |= {number for number, page in enumerate(pages, 1) if page.has_drawing}  # there is nothing else
    return sorted(pictures | find_garbled(pages))


def with_scans(pages: list[Page], scanned: list[int], folder: Path, name: str) -> list[Page]:
    from prereq.ingest.textbooks.ocr.scans import load_scan
    from prereq.ingest.textbooks.ocr.styles import scanned_pages

    scans = {number: load_scan(folder, number) for number in scanned}
    typed = [line for number, page in enumerate(pages, 1) if number not in scans for line in page.lines]
    read, garbled = scanned_pages(scans, body_style(typed) if typed else None), find_garbled(pages)
    _borrow_styles([line for page in read.values() for line in page.lines], typed)
    merged = {number: _merged(pages[number - 1], page, number in garbled) for number, page in read.items()}
    log = logging.getLogger(__name__)
    if garbled:
        log.warning(
            "%s: the text stored for %s is nonsense, so OCR read what is shown.", name, page_list(sorted(garbled))
        )
    pages = [merged.get(number, page) for number, page in enumerate(pages, 1)]
    empty = {number for number, page in merged.items() if all(line.is_stamp for line in page.lines)}
    if illegible := sorted(empty | find_garbled(pages)):
        log.warning("%s: OCR found no legible text on %s. %s", name, page_list(illegible), _SCRIPTS)
    return pages


def _borrow_styles(scanned: list[Line], typed: list[Line]) -> None:
    """Sizes in a scan are estimates. A heading takes the typed headings' style that is nearest, and so their level."""
    least = 1.15 * body_style(typed).size if typed else 0
    styles = sorted({line.style for line in typed if line.style.size > least})
    for line in scanned:
        size = line.style.size
        near = [style for style in styles if size > least and abs(style.size - size) < 0.12 * size]
        if near:
            line.style = line.first = line.last = min(near, key=lambda style: abs(style.size - size))
            line.spans = ()


def _merged(typed: Page, scan: Page, is_garbled: bool) -> Page:
    """OCR reads what was typed on a scan too. The typed lines are exact, and match those of the other pages."""
    if is_garbled or typed.has_ocr_layer:
        seen = {_key(line.text) for line in scan.lines}
        kept = [line for line in typed.lines if _key(line.text) in seen and not typed.has_ocr_layer]
    else:
        kept = [line for line in typed.lines if _key(line.text)]
    scale = max(scan.width, scan.height) / max(typed.width, typed.height)
    scale = 1 if abs(scale - 1) < 0.01 else scale  # a page of an odd size was scaled
    largest = 1.15 * body_style(scan.lines).size / scale if scan.lines else math.inf  # anything larger is a heading
    kept = [
        replace(
            line,
            left=line.left * scale,
            right=line.right * scale,
            y=line.y * scale,
            is_stamp=not is_garbled and typed.in_margin(line) and line.style.size < largest and not line.style.bold,
        )
        for line in kept
    ]
    lines = [line for line in scan.lines if not any(_repeats(line, other) for other in kept)]
    for line in kept:
        lines.insert(sum(other.y <= line.y for other in lines), line)
    return scan._replace(lines=lines, label=typed.label)


def _repeats(read: Line, typed: Line) -> bool:
    from rapidfuzz.fuzz import partial_ratio

    one, other = _key(read.text), _key(typed.text)
    is_level = abs(read.y - typed.y) < typed.style.size and read.left < typed.right and typed.left < read.right
    if is_level and len(one) <= len(other) + 2 < 8:
        return True
    return (is_level or len(one) > 15) and len(one) < 1.25 * len(other) and partial_ratio(one, other) >= _ALIKE


def _key(text: str) -> str:
    return re.sub(r"\W", "", text).lower()
