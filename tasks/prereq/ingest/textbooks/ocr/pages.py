"""Which of a book's pages are scans, and the book with what OCR has read in their place."""

from collections import Counter
from pathlib import Path

from prereq.ingest.textbooks.lines import Page, body_style, letters

_SHORT = 20  # pages: a handout or a chapter has no cover


def find_scanned(pages: list[Page]) -> list[int]:
    """Pictures with no text of their own. The cover of a typed book is not worth recognising."""
    pictures = {number: page for number, page in enumerate(pages, 1) if page.is_picture}
    # A library or a scanner may stamp each page with the same words, and a number.
    counts = Counter(words for page in pictures.values() for words in {letters(line.text) for line in page.lines})
    stamps = {words for words, count in counts.items() if count >= 0.6 * len(pictures) and count > 1} | {""}
    stamped = [number for number, page in pictures.items() if all(letters(line.text) in stamps for line in page.lines)]
    if len(stamped) >= 0.5 * sum(bool(page.lines) or page.is_picture for page in pages):
        return stamped
    bare = [number for number in stamped if not pictures[number].lines]
    has_cover = bare[:1] == [1] and 2 not in bare and len(pages) > _SHORT
    return bare[has_cover:]


def with_scans(pages: list[Page], scanned: list[int], folder: Path) -> list[Page]:
    from prereq.ingest.textbooks.ocr.scans import load_scan
    from prereq.ingest.textbooks.ocr.styles import scanned_pages

    scans = {number: load_scan(folder, number) for number in scanned}
    typed = [line for number, page in enumerate(pages, 1) if number not in scans for line in page.lines]
    read = scanned_pages(scans, body_style(typed) if typed else None)
    return [read.get(number, page) for number, page in enumerate(pages, 1)]
