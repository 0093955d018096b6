"""Each reader is given files past its real limits, in a process with little memory and time."""

import gzip
import io
import os
import subprocess
import sys
import threading
import wave
import zipfile
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer

import pypdfium2 as pdfium
import pytest

from workbooks import open_document, workbook

MIB, GIB = 1 << 20, 1 << 30
MEMORY, SECONDS = GIB, 30
HEADER = b"prerequisite,dependent\n"

CHILD = f"""
import resource, sys
from pathlib import Path
from prereq.core.errors import UserError
from prereq.core.home import Home

resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))
file = Path(sys.argv[2])
try:
    exec(sys.argv[1])
except (UserError, ChildProcessError) as error:
    print(error)
"""
SHEET = "from prereq.sheets.sheet import read_sheet; read_sheet(file, ['prerequisite', 'dependent'])"
READERS = {
    ".csv": SHEET,
    ".xlsx": SHEET,
    ".ods": SHEET,
    ".srt": "from prereq.ingest.speech import captions; captions.read(file)",
    ".wav": "from prereq.ingest.speech import prefetch; next(prefetch.Prefetcher([file], 1).blocks(file))",
    ".pdf": "from prereq.ingest.textbooks import step; from prereq.core.settings.parser_options import Options; "
    "step.read_sections(file, Options())",
    ".tsv": "from prereq.ingest.clickstream import dump; dump.load(file, file.parent)",
    ".gz": "from prereq.ingest.clickstream import dump; dump.load(file, file.parent)",
    ".txt": "from prereq.text import word_vectors; word_vectors.read(file, {'a'})",
    ".toml": "from prereq.core.settings.root import load_settings; load_settings(Home(file.parent))",
}


def refusal(code, file):
    # Each thread's stack and buffers count as memory, and their number would follow the machine's.
    env = os.environ | {"OMP_NUM_THREADS": "1", "no_proxy": "127.0.0.1"}
    done = subprocess.run(
        [sys.executable, "-c", CHILD, code, file], env=env, capture_output=True, text=True, timeout=SECONDS
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def sheet_of(*chunks):
    """An .xlsx with this XML for its tab, and one long shared string."""
    with (
        zipfile.ZipFile(io.BytesIO(workbook(A=[]))) as plain,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in plain.namelist():
            if "sheet1" not in name and "sharedStrings" not in name:
                archive.writestr(name, plain.read(name))
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 32_000}</t></si></sst>")
        with archive.open("xl/worksheets/sheet1.xml", "w") as tab:
            tab.writelines([b"<worksheet><sheetData>", *chunks, b"</sheetData></worksheet>"])
    return out.getvalue()


def silence(hours):
    with wave.open(out := io.BytesIO(), "w") as sound:
        sound.setparams((1, 1, 100, 0, "NONE", ""))
        sound.writeframes(bytes(100 * 3600 * hours))
    return out.getvalue()


def blank_pages(count):
    document = pdfium.PdfDocument.new()
    for _ in range(count):
        document.new_page(100, 100).close()
    document.save(out := io.BytesIO())
    return out.getvalue()


def page_that_inflates(gibibytes):
    packer = zlib.compressobj()
    first, again = (packer.compress(b" " * MIB) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    stream = first + again * 1024 * gibibytes
    return (
        b"%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R>>endobj\n"
        b"4 0 obj<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream endobj\n"
        b"trailer<</Root 1 0 R>>\nstartxref\n0\n%%%%EOF"
    ) % (len(stream), stream)


def inflating(text, gibibytes):
    return gzip.compress(text * (MIB // len(text))) * 1024 * gibibytes


# A file's content, or its size where it may as well be a hole, and what the refusal says.
CASES = {
    "large.csv": (20 * GIB, "limit of 256 MiB"),
    "rows.csv": (lambda: HEADER + b"a,b\n" * 2_000_000, "limit of 2,000,000 rows"),
    "cells.csv": (lambda: HEADER + (b"," * 999 + b"\n") * 30_001, "limit of 30,000,000 cells"),
    "one-line.csv": (lambda: HEADER + b"ab," * 30_000_000, "row 2: it is over the limit of 10,000,000 characters"),
    "open-quote.csv": (lambda: HEADER + b'"' + b"some,words\n" * 1_000_000, "or a quote is not closed"),
    "inflating.xlsx": (lambda: sheet_of(*[b" " * MIB] * 513), "unpacks to over the limit of 512 MiB"),
    "far-corner.xlsx": (
        lambda: sheet_of(b'<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        "limit",
    ),
    "shared-text.xlsx": (lambda: sheet_of(b'<row><c t="s"><v>0</v></c></row>' * 200_000), "limit of 2 GiB of memory"),
    "repeated-row.ods": (lambda: open_document([["a" * 9000]], repeats=1_000_000), "limit of 2 GiB of memory"),
    "large.srt": (20 * GIB, "larger than 32 MiB"),
    "lines.srt": (lambda: b"0:01 --> 0:02\na\n" * 2_000_000, "over 1,000,000 lines"),
    "long.wav": (lambda: silence(hours=25), "longer than 24 hours"),
    "large.pdf": (20 * GIB, "larger than 1,000 MB"),
    "pages.pdf": (lambda: blank_pages(10_001), "10,001 pages, more than 10,000"),
    "inflating.pdf": (lambda: page_that_inflates(4), "limit of 2 GiB of memory"),
    "large.tsv": (20 * GIB, "over 17,179,869,184 bytes of text"),
    "inflating.gz": (lambda: inflating(b"A" * 123 + b"\tB\t\t10\n", 20), "inflates to over 100 times its size"),
    "one-line.gz": (lambda: inflating(b"A", 20), "a line of over 65,536 bytes"),
    "bad-lines.gz": (lambda: inflating(b"not a row, this\n", 20), "over 100,000 lines that are not rows"),
    "large.txt": (40 * GIB, "limit of 32 GiB"),
    "one-line.txt": (20 * GIB, "over 1,048,576 bytes long"),
    "wide.txt": (lambda: b"a" + b" 1" * 4097, "limit of 4,096 numbers"),
    "lines.txt": (lambda: b"\n" * 10_000_001, "limit of 10,000,000 lines"),
    "prereq.toml": (20 * GIB, "limit of 1 MiB"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_file_past_a_limit_is_refused(tmp_path, name):
    content, reason = CASES[name]
    with (file := tmp_path / name).open("wb") as out:
        if callable(content):
            out.write(content())
        else:
            out.truncate(content)
    said = refusal(READERS[file.suffix], file)
    file.unlink()
    assert name in said
    assert reason in said


def test_a_workbook_that_takes_too_long_is_refused(tmp_path):
    merges = b"</sheetData><mergeCells>" + b'<mergeCell ref="A1:A50000"/>' * 50_000 + b"</mergeCells><sheetData>"
    (file := tmp_path / "merged.xlsx").write_bytes(sheet_of(b"<row><c><v>1</v></c></row>" * 50_000, merges))
    hurried = f"from prereq.sheets import grids; grids.MAX_WORKBOOK_SECONDS = 1; {SHEET}"
    assert "merged.xlsx was not read within the limit of 1 seconds" in refusal(hurried, file)


class Inflating(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(gzip.compress(bytes(40 * MIB), 1))


def test_a_data_set_that_inflates_is_refused(tmp_path):
    with HTTPServer(("127.0.0.1", 0), Inflating) as mirror:
        threading.Thread(target=mirror.handle_request, daemon=True).start()
        code = f"from prereq.ingest.datasets.get import get; get(Home(file), 'mooc', 'http://127.0.0.1:{mirror.server_port}')"
        assert "over the limit of 33,554,432 bytes. Nothing was added." in refusal(code, tmp_path)
