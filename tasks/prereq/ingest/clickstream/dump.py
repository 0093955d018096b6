"""Loads one monthly dump as Parquet: one thread inflates, while others parse and write a part per block."""

import json
import logging
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from isal import igzip
from tqdm import tqdm

from prereq.core.errors import RejectedError
from prereq.core.heap import reusing_memory
from prereq.core.sandbox import Limits
from prereq.core.threads import cores
from prereq.ingest.clickstream import gzip_check, rows
from prereq.ingest.clickstream.gzip_check import MAX_BYTES
from prereq.ingest.clickstream.rows import MAX_LINE_BYTES

# Blocks bound the memory. A limit on it would also count what Arrow's threads merely reserve.
LIMITS = Limits(seconds=3600, memory=None)
BLOCK_BYTES = 16 << 20
MAX_INFLATION = 100  # a dump inflates about fourfold
_ANY_INFLATION_BYTES = 128 << 20
MAX_REJECTED = 100_000
_SAMPLES = 20
_PRIVACY_FLOOR = 10  # Wikimedia leaves out smaller counts
_MAX_WORKERS = 6  # as many as one inflating thread keeps busy
_PARQUET = {
    "compression": "lz4",  # zstd would save a third of the space, and take a sixth longer
    # Titles come in no order, so dictionaries and statistics of them cost time and save nothing.
    "use_dictionary": ["type", "n"],
    "write_statistics": False,
    "max_rows_per_page": BLOCK_BYTES,
    "write_batch_size": 16_384,
}

_YEAR, _MONTH = "(?P<year>20[0-9]{2})", "(?P<month>0[1-9]|1[0-2])"
_NAME = re.compile(rf"clickstream-(?P<language>[a-z_]+)wiki-{_YEAR}-{_MONTH}\.tsv(\.gz)?")
_OLD_NAME = re.compile(rf"{_YEAR}_{_MONTH}(_(?P<language>[a-z]+))?_clickstream\.tsv(\.gz)?")

log = logging.getLogger(__name__)


@dataclass
class Counts:
    lines: int = 0  # a header is not counted
    loaded: int = 0
    rejected: int = 0
    samples: list[dict[str, int | str]] = field(default_factory=list)
    doubt: str | None = None  # why the file may not be whole


def identify(file_name: str) -> tuple[str, str] | None:
    """The wiki and the month that a dump's name gives. The earliest dumps name no wiki, and are English."""
    name = _NAME.fullmatch(file_name) or _OLD_NAME.fullmatch(file_name)
    return (f"{name['language'] or 'en'}wiki", f"{name['year']}-{name['month']}") if name else None


def load(file: Path, out: Path) -> None:
    """Write the rows to `out/part-*.parquet`, and what became of the lines to `out/counts.json`."""
    blocks = _blocks(file)
    first = next(blocks, b"").removeprefix(b"\xef\xbb\xbf")
    if first.lstrip().startswith(b"<"):  # no title holds this sign
        raise RejectedError(f"{file.name} is a web page, not a dump. Download it again.")
    header, _, rest = first.partition(b"\n")
    columns = _header_columns(header)
    body = filter(None, chain([rest if columns else first], blocks))

    counts = Counts()
    for lines, loaded, rejected in _convert_all(body, columns or rows.SCHEMA.names, out):
        for bad in rejected.slice(0, _SAMPLES - len(counts.samples)).to_pylist():
            counts.samples.append({"line": bool(columns) + counts.lines + bad["place"] + 1, "text": bad["text"][:200]})
        counts.lines += lines
        counts.loaded += loaded
        counts.rejected += len(rejected)
        if counts.rejected > MAX_REJECTED:
            raise RejectedError(f"{file.name} has over {MAX_REJECTED:,} lines that are not rows.{_example(counts)}")
    if not counts.loaded:
        raise RejectedError(f"{file.name} has no rows.{_example(counts)}")
    if counts.lines != counts.loaded + counts.rejected:
        raise RuntimeError(f"Lines of {file.name} went missing: {counts}")
    if counts.rejected:
        log.warning("%s: left out %d of %d lines.%s", file.name, counts.rejected, counts.lines, _example(counts))
    counts.doubt = _check_end(file, columns or rows.SCHEMA.names)
    (out / "counts.json").write_text(json.dumps(asdict(counts)))


def _check_end(file: Path, columns: list[str]) -> str | None:
    """Rejects a file that was cut in mid-line, and gives a doubt where that cannot be told."""
    if file.suffix == ".gz":  # its checksum has held
        return None
    with file.open("rb") as text:
        text.seek(max(0, file.stat().st_size - 2 * MAX_LINE_BYTES))
        earlier, _, last = text.read().rpartition(b"\n")
    if not last.strip() or last.endswith(b"\r"):
        return None
    before, final = (rows.parse(lines + b"\n", columns)[1]["n"].to_pylist() for lines in (earlier, last))
    if not final or final[0] < _PRIVACY_FLOOR <= min(before, default=0):
        raise RejectedError(
            f"{file.name} is cut short: it ends in the middle of the line {last.decode(errors='replace')[:200]!r}. "
            "Download it again."
        )
    return (
        "It is loaded, but its last line has no line break, so it may have been cut short. "
        "If it is whole, add one, or use the .gz file, which can be checked."
    )


def _example(counts: Counts) -> str:
    if not counts.samples:
        return ""
    return " Line {line} is {text!r}, not tab-separated prev, curr, type, n.".format(**counts.samples[0])


def _header_columns(line: bytes) -> list[str] | None:
    """Dumps of 2015 to 2017 name their columns, in an order that varies."""
    columns = [name.removesuffix("_title") for name in line.decode(errors="replace").split()]
    return columns if {"prev", "curr", "n"} <= set(columns) else None


def _blocks(file: Path) -> Iterator[bytes]:
    """Runs of whole lines, each ending in a newline."""
    _check_size(file, file.stat().st_size, file.stat().st_size)
    size = 0
    with (
        file.open("rb") as raw,
        tqdm(desc=file.name, total=file.stat().st_size, unit="B", unit_scale=True, delay=1, disable=None) as progress,
    ):
        text = igzip.open(raw) if file.suffix == ".gz" else raw
        try:
            while block := text.read(BLOCK_BYTES):
                end = text.readline(MAX_LINE_BYTES)
                size += len(block) + len(end)
                if len(end) == MAX_LINE_BYTES:
                    raise RejectedError(f"{file.name} has a line of over {MAX_LINE_BYTES:,} bytes near byte {size:,}.")
                _check_size(file, size, raw.tell())
                yield block + (end if (end or block).endswith(b"\n") else end + b"\n")
                progress.update(raw.tell() - progress.n)
        except gzip_check.ERRORS as error:
            raise RejectedError(f"{file.name} is cut short or is not gzip ({error}). Download it again.") from error


def _check_size(file: Path, text_bytes: int, stored_bytes: int) -> None:
    if text_bytes > MAX_BYTES:
        raise RejectedError(f"{file.name} holds over {MAX_BYTES:,} bytes of text.")
    if text_bytes > max(_ANY_INFLATION_BYTES, MAX_INFLATION * stored_bytes):
        raise RejectedError(f"{file.name} inflates to over {MAX_INFLATION} times its size, which no dump does.")


def _convert_all(blocks: Iterator[bytes], columns: list[str], out: Path) -> Iterator[tuple[int, int, pa.Table]]:
    """In the file's order, reading only as far ahead as there are workers, which bounds memory."""
    workers = min(cores(), _MAX_WORKERS)
    running: deque[Future[tuple[int, int, pa.Table]]] = deque()
    with reusing_memory(), ThreadPoolExecutor(workers) as pool:
        for number, block in enumerate(blocks):
            running.append(pool.submit(_convert, block, columns, out / f"part-{number:04}.parquet"))
            if len(running) > workers:
                yield running.popleft().result()
        yield from (future.result() for future in running)


def _convert(block: bytes, columns: list[str], part: Path) -> tuple[int, int, pa.Table]:
    lines, table, rejected = rows.parse(block, columns)
    pq.write_table(table, part, **_PARQUET)
    return lines, len(table), rejected
