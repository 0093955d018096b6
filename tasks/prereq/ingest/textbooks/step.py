"""Parse a book in a child process, so that a crash or a hang in the extractor loses only that book."""

import gc
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from prereq.core import sandbox
from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks import formats
from prereq.ingest.textbooks.records import Parsed, Section

if TYPE_CHECKING:
    from prereq.core.settings.textbooks import TextbookSettings
    from prereq.ingest.textbooks.ocr.scans import Scan

_SCANNED = "scanned_pages.json"
_OCR_MEMORY = 16 << 30  # mostly reserved and never used, by the threads of ONNX Runtime


def parse_to(file: Path, out: Path, settings: "TextbookSettings") -> None:
    """Write out/sections.parquet from the pages that have text, and note the others. Raises `RejectedError`."""
    options = Options(**settings.model_dump())
    if not formats.is_pdf(file):
        _write(_read_document(file, options, out), out)
        return
    parsed = _read(file, options)
    _write(parsed.sections, out)
    (out / _SCANNED).write_text(json.dumps(parsed.scanned_pages))


def pages_to_recognise(parsed: Path) -> list[int]:
    """The scanned pages of the book that `parse_to` wrote into a folder."""
    return json.loads((parsed / _SCANNED).read_text()) if (parsed / _SCANNED).exists() else []


def recognise_to(pdf: Path, out: Path, settings: "TextbookSettings", progress: Path) -> None:
    """Write out/sections.parquet from all pages. Each recognised page is kept in `progress`, and is not read again."""
    _write(read_sections(pdf, Options(**settings.model_dump()), progress), out)


def read_sections(file: Path, options: Options, progress: Path | None = None) -> list[Section]:
    """With OCR where it is needed. Its pages are kept in the user's cache unless `progress` is given."""
    if not formats.is_book(PurePath(file.name)):
        raise RejectedError(f"{file.name}: {formats.advice(file)}")
    if not formats.is_pdf(file):
        return _read_document(file, options)
    parsed = _read(file, options)
    if not parsed.scanned_pages:
        return parsed.sections
    progress = progress or _cached_progress(file)
    _recognise(file, parsed.scanned_pages, options, progress)
    return _read(file, options, progress).sections


def read_pages(folder: Path, names: list[str], options: Options) -> tuple[list[Section], list[str]]:
    """The sections of a folder's HTML, Markdown and notebooks, and why any of them could not be read."""
    return sandbox.call(partial(_parse_pages, folder, names, options), folder.name, sandbox.Limits(options.max_seconds))


def _read_document(file: Path, options: Options, out: Path | None = None) -> list[Section]:
    return sandbox.call(partial(_parse_document, file, options, out), file.name, sandbox.Limits(options.max_seconds))


def _read(pdf: Path, options: Options, progress: Path | None = None) -> Parsed:
    return sandbox.call(partial(_parse, pdf, options, progress), pdf.name, sandbox.Limits(options.max_seconds))


def _recognise(pdf: Path, pages: list[int], options: Options, progress: Path) -> None:
    from prereq.core.progress import tracked
    from prereq.ingest.textbooks.ocr.scans import save_scan, scan_file

    waiting = [page for page in pages if not scan_file(progress, page).exists()]
    limits = sandbox.Limits(options.max_seconds, _OCR_MEMORY)
    scans = sandbox.stream(partial(_recognise_pages, pdf, waiting), pdf.name, limits) if waiting else ()
    for _, (page, scan) in zip(tracked(waiting, f"{pdf.name}: recognising {len(waiting)} pages"), scans, strict=True):
        save_scan(progress, page, scan)


def _cached_progress(pdf: Path) -> Path:
    from prereq.core.cache import file_digest, fingerprint
    from prereq.core.home import USER_CACHE
    from prereq.ingest.textbooks.ocr.identity import ocr_identity

    return USER_CACHE / "ocr" / fingerprint(file_digest(pdf), ocr_identity())


# These run in the child, and import there what the parent should not load.


def _parse(pdf: Path, options: Options, progress: Path | None) -> Parsed:
    gc.disable()  # parsing makes many small objects and no cycles
    from prereq.ingest.textbooks.sections import parse

    return parse(pdf, options, progress)


def _parse_document(file: Path, options: Options, out: Path | None) -> list[Section]:
    from prereq.ingest.textbooks.documents.convert import read_document
    from prereq.ingest.textbooks.documents.sections import cut

    document = read_document(file, options)
    if out and formats.is_page(file):  # it is cut again if it proves to be part of a book
        document.save(out)
    return [section._replace(file=None) for section in cut(document)]


def _parse_pages(folder: Path, names: list[str], options: Options) -> tuple[list[Section], list[str]]:
    from prereq.ingest.textbooks.documents.convert import read_documents
    from prereq.ingest.textbooks.documents.folders import bind
    from prereq.ingest.textbooks.documents.sections import cut

    pages, faults = read_documents(folder, names, options)
    shelf = bind(pages)
    sections = [section for document in shelf.books.values() for section in cut(document)]
    return sections + [each._replace(file=name) for name in shelf.loose for each in cut(pages[name])], faults


def _recognise_pages(pdf: Path, pages: list[int]) -> Iterator[tuple[int, "Scan"]]:
    from prereq.ingest.textbooks.ocr.recognise import recognise_pages

    return recognise_pages(pdf, pages)


def _write(sections: list[Section], out: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from prereq.core.lake import TABLES

    schema = pa.schema({name: TABLES["sections"][name] for name in Section._fields})
    rows = [section._asdict() for section in sections]
    pq.write_table(pa.Table.from_pylist(rows, schema), out / "sections.parquet", compression="zstd")
