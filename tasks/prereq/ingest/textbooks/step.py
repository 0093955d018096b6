"""Parse a book in a child process, so that a crash or a hang in the extractor loses only that book."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from prereq.core.confinement import check_exit
from prereq.core.errors import RejectedError, UserError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.records import Section

if TYPE_CHECKING:
    from prereq.core.settings.textbooks import TextbookSettings

VERSION = 2


def parse_to(pdf: Path, out: Path, settings: "TextbookSettings") -> None:
    """Write out/sections.parquet, or raise `RejectedError`."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from prereq.core.lake import TABLES

    rows = [section._asdict() for section in read_sections(pdf, settings)]
    schema = pa.schema({name: TABLES["sections"][name] for name in Section._fields})
    pq.write_table(pa.Table.from_pylist(rows, schema), out / "sections.parquet", compression="zstd")


def read_sections(pdf: Path, settings: "TextbookSettings") -> list[Section]:
    """Safe to call from any thread, and from a daemonic worker."""
    options = Options(**settings.model_dump())
    # -P keeps the working folder, which may hold anybody's files, off the child's import path.
    command = [sys.executable, "-P", "-m", "prereq.ingest.textbooks.child", str(pdf), json.dumps(options, default=str)]
    child = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    return _sections(pdf, options, child.returncode, child.stdout)


def read_in_fork(pdf: Path, options: Options) -> list[Section]:
    """For a small process with one thread, as `prereq parse` is. It saves starting Python twice."""
    from prereq.ingest.textbooks.child import answer

    reading, writing = os.pipe()
    if not (child := os.fork()):
        status = 1
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pipe.write(answer(pdf, options))
            status = 0
        finally:
            os._exit(status)
    os.close(writing)
    with os.fdopen(reading, "rb") as answers:
        output = answers.read()
    return _sections(pdf, options, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), output)


def _sections(pdf: Path, options: Options, status: int, output: bytes) -> list[Section]:
    check_exit(
        status,
        pdf.name,
        late=f"was not read within {options.max_seconds} seconds (textbooks.max_seconds)",
        crashed="crashed the PDF extractor or took too much memory",
    )
    outcome = json.loads(output)
    if "error" in outcome:
        raise (RejectedError if outcome["is_rejection"] else UserError)(outcome["error"])
    return [Section(*row) for row in outcome["sections"]]
