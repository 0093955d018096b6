"""Turns a block of a dump's lines into rows, setting aside the lines that are not rows."""

from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

MAX_LINE_BYTES = 1 << 16
SCHEMA = pa.schema(
    [
        pa.field("prev", pa.string(), nullable=False),
        pa.field("curr", pa.string(), nullable=False),
        pa.field("type", pa.string()),
        pa.field("n", pa.int64(), nullable=False),
    ]
)

# MediaWiki allows no U+FFFD in a title, so here it can only stand for bytes that were not UTF-8.
_CHARACTER = "[^\t\r\ufffd]"
_FIELDS = {"prev": f"{_CHARACTER}+", "curr": f"{_CHARACTER}+", "n": "0*[1-9][0-9]{0,17}"}
# Spark quotes only a title that holds a quote, and escapes that. So the song "Heroes", written raw, is no match.
_SPARK_QUOTED = r'^"(?:[^"\\]|\\.)*\\"(?:[^"\\]|\\.)*"$'


def parse(block: bytes, columns: list[str]) -> tuple[int, pa.Table, pa.Table]:
    """For lines that each end in a newline: their number, the rows, and the other lines' `text` and `place`."""
    # In pieces that stay in the processor's cache. `bytes.count` would hold up the other threads.
    pieces = np.array_split(np.frombuffer(block, np.uint8), 1 + len(block) // 500_000)
    lines = sum(np.count_nonzero(piece == ord("\n")) for piece in pieces)
    with suppress(pa.ArrowInvalid):
        _check_utf8(block)
        table = _read(block, columns)
        if len(table) == lines and _is_valid(table):
            return lines, table, table.slice(0, 0)
    return lines, *_parse_by_line(block, columns)


def _check_utf8(block: bytes) -> None:
    """As one string, which is several times as fast as field by field."""
    offsets = pa.py_buffer(np.array([0, len(block)], np.int32))
    pa.StringArray.from_buffers(1, offsets, pa.py_buffer(block)).validate(full=True)


def _read(block: bytes, columns: list[str]) -> pa.Table:
    table = csv.read_csv(
        pa.BufferReader(block),
        csv.ReadOptions(column_names=columns, use_threads=False, block_size=2 * MAX_LINE_BYTES),  # fits the cache
        csv.ParseOptions(delimiter="\t", quote_char=False, ignore_empty_lines=False),
        csv.ConvertOptions(
            check_utf8=False,
            column_types=SCHEMA,
            include_columns=SCHEMA.names,
            include_missing_columns=True,
            null_values=[],
        ),
    )
    titles = [_unquote(table[end]) if b"\\" in block else table[end] for end in ["prev", "curr"]]
    return pa.Table.from_arrays([*titles, table["type"], table["n"]], schema=SCHEMA)


def _is_valid(table: pa.Table) -> bool:
    must_be_positive = [pc.binary_length(table["prev"]), pc.binary_length(table["curr"]), table["n"]]
    return all(pc.min(column).as_py() > 0 for column in must_be_positive)


def _parse_by_line(block: bytes, columns: list[str]) -> tuple[pa.Table, pa.Table]:
    """The slower way, for a block with a bad line in it."""
    lines = pc.split_pattern(pa.array([block[:-1].decode(errors="replace")]), "\n").flatten()
    row = "\t".join(_FIELDS.get(column, f"{_CHARACTER}*") for column in columns)
    is_row = pc.and_(pc.match_substring_regex(lines, f"^{row}\r?$"), pc.less(pc.binary_length(lines), MAX_LINE_BYTES))
    places = pc.indices_nonzero(pc.invert(is_row))
    rejected = pa.table({"place": places, "text": lines.take(places)})
    good = "\n".join(lines.filter(is_row).to_pylist())
    return _read(f"{good}\n".encode(), columns) if good else SCHEMA.empty_table(), rejected


def _unquote(titles: pa.ChunkedArray) -> pa.Array:
    titles = titles.combine_chunks()
    opens_with_quote = pc.starts_with(titles, '"')
    few = titles.filter(opens_with_quote)
    plain = pc.replace_substring_regex(pc.utf8_slice_codeunits(few, 1, -1), r'\\(["\\])', r"\1")
    mended = pc.if_else(pc.match_substring_regex(few, _SPARK_QUOTED), plain, few)
    return pc.replace_with_mask(titles, opens_with_quote, mended)
