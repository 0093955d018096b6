"""Parse a book in a child process, so that a crash or a hang in the extractor loses only that book."""

import json
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from prereq.core import sandbox
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.records import Section

if TYPE_CHECKING:
    from prereq.core.settings.textbooks import TextbookSettings

VERSION = 3
_SCANNED = "scanned_pages.json"


def parse_to(pdf: Path, out: Path, settings: "TextbookSettings") -> None:
    """Write out/sections.parquet, or raise `RejectedError`."""
    _write(read_sections(pdf, Options(**settings.model_dump())), out)


def pages_to_recognise(parsed: Path) -> list[int]:
    """The scanned pages of the book that `parse_to` wrote into a folder."""
    return json.loads((parsed / _SCANNED).read_text()) if (parsed / _SCANNED).exists() else []


def recognise_to(pdf: Path, out: Path, settings: "TextbookSettings", progress: Path) -> None:
    parse_to(pdf, out, settings)


def read_sections(pdf: Path, options: Options) -> list[Section]:
    return sandbox.call(partial(_parse, pdf, options), pdf.name, sandbox.Limits(options.max_seconds))


def _parse(pdf: Path, options: Options) -> list[Section]:
    import gc

    gc.disable()  # parsing makes many small objects and no cycles
    from prereq.ingest.textbooks.sections import parse_book

    return parse_book(pdf, options)


def _write(sections: list[Section], out: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    from prereq.core.lake import TABLES

    schema = pa.schema({name: TABLES["sections"][name] for name in Section._fields})
    rows = [section._asdict() for section in sections]
    pq.write_table(pa.Table.from_pylist(rows, schema), out / "sections.parquet", compression="zstd")
