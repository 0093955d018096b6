"""Parse a book in a child process, so that a crash or a hang in the extractor loses only that book."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from prereq.errors import RejectedError, UserError
from prereq.textbooks.records import Options, Section

if TYPE_CHECKING:
    from prereq.settings.textbooks import TextbookSettings

VERSION = 1

# The signals that a process brings on itself. Any other came from outside and says nothing about the book.
_CRASHES = {signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGILL, signal.SIGFPE, signal.SIGTRAP}


def parse_to(pdf: Path, out: Path, settings: "TextbookSettings") -> None:
    """Write out/sections.parquet, or raise `RejectedError`."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from prereq.lake import TABLES

    rows = [section._asdict() for section in read_sections(pdf, settings)]
    schema = pa.schema({name: TABLES["sections"][name] for name in Section._fields})
    pq.write_table(pa.Table.from_pylist(rows, schema), out / "sections.parquet", compression="zstd")


def read_sections(pdf: Path, settings: "TextbookSettings") -> list[Section]:
    return parse_in_child(pdf, Options(**settings.model_dump()))


def parse_in_child(pdf: Path, options: Options) -> list[Section]:
    # -P keeps the working folder, which may hold anybody's files, off the child's import path.
    command = [sys.executable, "-P", "-m", "prereq.textbooks.child", str(pdf), json.dumps(options, default=str)]
    too_slow = f"{pdf.name} was not read within {options.max_seconds} seconds (textbooks.max_seconds)."
    try:
        child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=options.max_seconds)
    except subprocess.TimeoutExpired:
        raise RejectedError(too_slow) from None
    if -child.returncode == signal.SIGXCPU:
        raise RejectedError(too_slow)
    if -child.returncode in _CRASHES:
        cause = signal.Signals(-child.returncode).name
        raise RejectedError(f"{pdf.name} crashed the PDF extractor or took too much memory ({cause}).")
    if child.returncode:
        detail = child.stderr.decode(errors="replace").strip()[-2000:]
        raise ChildProcessError(f"The process reading {pdf.name} ended with status {child.returncode}. {detail}")
    answer = json.loads(child.stdout)
    if "error" in answer:
        raise (RejectedError if answer["is_rejection"] else UserError)(answer["error"])
    return [Section(*row) for row in answer["sections"]]
