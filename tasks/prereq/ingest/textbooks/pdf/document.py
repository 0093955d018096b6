"""Open a PDF within limits, and read its pages and bookmarks."""

import logging
import mmap
import re
from pathlib import Path

import pypdfium2 as pdfium

from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.lines import Bookmark, Page, page_list
from prereq.ingest.textbooks.pdf.page import read_page

MAX_CHARACTERS = 50_000_000
# PDFium keeps every font and image that it has met until the file is closed, so a large book is opened afresh.
_BYTES_PER_OPENING, _PAGES_PER_OPENING = 40_000_000, 1000
_OBJECT = re.compile(rb"\d \d+ obj\b")


def read_pages(pdf: Path, options: Options) -> list[Page]:
    if (size := pdf.stat().st_size) > options.max_megabytes * 1_000_000:
        raise RejectedError(f"{pdf.name} is larger than {options.max_megabytes:,} MB (textbooks.max_megabytes).")
    with open_document(pdf) as document:
        count = len(document)
    if _is_cut_short(pdf):
        raise RejectedError(f"{pdf.name} is damaged: its end is missing, as when a copy is interrupted.")
    if count > options.max_pages:
        raise RejectedError(f"{pdf.name} has {count:,} pages, more than {options.max_pages:,} (textbooks.max_pages).")
    pages: list[Page] = []
    characters = 0
    step = min(_PAGES_PER_OPENING, count * _BYTES_PER_OPENING // size + 1)
    for start in range(0, count, step):
        with open_document(pdf) as document:
            for index in range(start, min(count, start + step)):
                page = read_page(document.raw, index)
                if page is None:
                    raise _damaged(pdf, f"is damaged: page {index + 1} cannot be read")
                characters += sum(len(line.text) for line in page.lines)
                if characters > MAX_CHARACTERS:
                    raise RejectedError(f"{pdf.name} holds more than {MAX_CHARACTERS:,} characters.")
                pages.append(page)
    if turned := [number for number, page in enumerate(pages, 1) if page.has_turned_text]:
        message = "%s: text that runs across the rest of %s is not read."
        logging.getLogger(__name__).warning(message, pdf.name, page_list(turned))
    return pages


def read_bookmarks(pdf: Path) -> list[Bookmark]:
    bookmarks = []
    with open_document(pdf) as document:
        for mark in document.get_toc():
            target = mark.get_dest()
            index = target.get_index() if target else None
            if index is None or index >= len(document):
                continue
            try:
                bookmarks.append(Bookmark(mark.level + 1, mark.get_title(), index + 1))
            except UnicodeDecodeError:
                logging.getLogger(__name__).warning("%s: a bookmark to page %d is not text.", pdf.name, index + 1)
    return bookmarks


def _is_cut_short(pdf: Path) -> bool:
    """PDFium would read what it can of such a file. A whole one ends by saying where its table of objects starts."""
    with pdf.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = content.rfind(b"startxref")
        return end < 0 or bool(_OBJECT.search(content, end))


def open_document(pdf: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(pdf)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_FILE:
            raise OSError(f"{pdf.name} cannot be opened.") from error
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise RejectedError(f"{pdf.name} is encrypted. Save a copy that needs no password.") from error
        raise _damaged(pdf, "is damaged, has no pages or is not a PDF") from error


def _damaged(pdf: Path, reason: str) -> RejectedError:
    """PDFium reports a failing disk as damage. Reading the file through raises `OSError` in that case."""
    with pdf.open("rb") as file:
        while file.read(1 << 20):
            pass
    return RejectedError(f"{pdf.name} {reason}.")
