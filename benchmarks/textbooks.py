"""Heading accuracy, speed and memory of `prereq parse`, and its accuracy on scans.

    python benchmarks/textbooks.py BOOK.pdf... [--only accuracy|speed|memory|scans]

Accuracy hides each book's outline and compares the headings found with it, once with the shipped model and once with a
model trained on the other books given. Speed counts the CPU time of the whole command, start-up included. Scans takes
seconds a page, so it runs only when asked for: it turns each book into pictures and compares what OCR reads with the
book's own text.
"""

import argparse
import io
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pypdfium2 as pdfium
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from prereq.core.errors import RejectedError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.headings import training
from prereq.ingest.textbooks.headings.examples import read_examples
from prereq.ingest.textbooks.lines import Bookmark
from prereq.ingest.textbooks.numbering import title_key
from prereq.ingest.textbooks.pdf.document import read_bookmarks
from prereq.ingest.textbooks.records import Section
from prereq.ingest.textbooks.sections import parse_book
from prereq.ingest.textbooks.step import read_sections

PEER_PAGES = 20  # of each book
LARGE_BOOK = 3000
BYTECODE = tempfile.TemporaryDirectory()


def heading_f1(marks: list[Bookmark], sections: list[Section]) -> float:
    """An outline stops at some depth, so take the depth at which the headings agree with it best."""
    best, headings = 0.0, [each for each in sections if each.title]
    for depth in {each.level for each in headings}:
        unmatched = [each for each in headings if each.level <= depth]
        found = len(unmatched)
        for mark in marks:
            for each in unmatched:
                if 0 <= each.page - mark.page <= 1 and fuzz.ratio(title_key(mark.title), title_key(each.title)) >= 85:
                    unmatched.remove(each)
                    break
        best = max(best, 2 * (found - len(unmatched)) / (found + len(marks)))
    return best


def accuracy(pdfs: list[Path]) -> None:
    examples = {}
    for pdf in pdfs:
        try:
            examples[pdf] = read_examples(pdf)
        except RejectedError as error:
            print(f"Not graded: {error}", file=sys.stderr)
    print(f"{'heading F1':48} shipped  left out")
    scores = []
    for pdf in examples:
        with tempfile.NamedTemporaryFile("w") as others:
            others.write(training.fit([each for other, each in examples.items() if other != pdf]))
            others.flush()
            parses = [parse_book(pdf, Options(model, use_outline=False)) for model in (None, Path(others.name))]
        scores.append([heading_f1(read_bookmarks(pdf), sections) for sections in parses])
        print(f"{pdf.name:48} {scores[-1][0]:7.3f} {scores[-1][1]:9.3f}")
    shipped, left_out = (sum(column) / len(scores) for column in zip(*scores, strict=True))
    print(f"{'mean':48} {shipped:7.3f} {left_out:9.3f}")


def write_scan(pdf: Path, path: Path) -> None:
    scan = pdfium.PdfDocument.new()
    for page in pdfium.PdfDocument(pdf):
        jpeg, image = io.BytesIO(), pdfium.PdfImage.new(scan)
        page.render(scale=200 / 72).to_pil().convert("RGB").save(jpeg, "JPEG", quality=80)
        image.load_jpeg(jpeg)
        image.set_matrix(pdfium.PdfMatrix().scale(*page.get_size()))
        sheet = scan.new_page(*page.get_size())
        sheet.insert_obj(image)
        sheet.gen_content()
    scan.save(path)


def words(sections: list[Section]) -> list[str]:
    return re.findall(r"[a-zà-ÿ]{2,}", " ".join(f"{each.title} {each.text}" for each in sections).lower())


def scans(pdfs: list[Path]) -> None:
    """A book with no bookmarks is graded against the headings of its text layer."""
    print(f"{'scans':48} heading F1  words missed  word error rate  CPU seconds a page")
    for pdf in pdfs:
        typed = parse_book(pdf, Options())
        marks = read_bookmarks(pdf) or [Bookmark(each.level, each.title, each.page) for each in typed if each.title]
        with tempfile.TemporaryDirectory() as folder:
            write_scan(pdf, scan := Path(folder) / "scan.pdf")
            started = sum(os.times()[2:4])
            read = read_sections(scan, Options(), Path(folder) / "progress")
        seconds = (sum(os.times()[2:4]) - started) / len(pdfium.PdfDocument(pdf))
        truth, found = words(typed), words(read)
        missed, errors = (Counter(truth) - Counter(found)).total(), Levenshtein.distance(truth, found)
        figures = f"{missed / len(truth):13.1%} {errors / len(truth):16.1%} {seconds:19.1f}"
        print(f"{pdf.name:48} {heading_f1(marks, read):10.3f} {figures}")


def run_parse(pdf: Path) -> tuple[float, float]:
    """CPU seconds of the command and its child, and the peak megabytes of the larger of them."""
    command = [sys.executable, "-m", "prereq", "parse", str(pdf), "--json", "--no-outline"]
    # An installed package has its bytecode compiled, which a checkout may be told not to keep.
    installed = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": BYTECODE.name}
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL, env=installed).pid, 0)
    if status:
        raise SystemExit(f"{pdf} was not parsed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def speed(pdfs: list[Path]) -> None:
    counts = [len(pdfium.PdfDocument(pdf)) for pdf in pdfs]
    run_parse(pdfs[0])
    ours = sum(counts) / sum(run_parse(pdf)[0] for pdf in pdfs)
    print(f"prereq parse: {ours:.0f} pages per CPU second, over {sum(counts):,} pages")
    started = time.process_time()
    for pdf in pdfs:
        parse_book(pdf, Options(use_outline=False))
    print(f"without start-up: {sum(counts) / (time.process_time() - started):.0f} pages per CPU second")
    try:
        import pymupdf
        import pymupdf4llm
    except ImportError:
        print("pymupdf4llm is not installed: it is in the bench dependency group")
        return
    pymupdf4llm.use_layout(False)  # its quick mode, which also finds headings by font. The default runs a network.
    seconds = pages = 0
    for pdf, count in zip(pdfs, counts, strict=True):
        sample = pymupdf.open(pdf)
        sample.select(list(range(count))[count // 2 :][:PEER_PAGES])
        started = time.process_time()
        pymupdf4llm.to_markdown(sample)
        seconds, pages = seconds + time.process_time() - started, pages + len(sample)
    theirs = pages / seconds
    print(f"pymupdf4llm: {theirs:.1f} pages per CPU second, on {PEER_PAGES} pages a book ({ours / theirs:.0f}x slower)")


def write_large_book(pdfs: list[Path], path: Path) -> None:
    large = pdfium.PdfDocument.new()
    while len(large) < LARGE_BOOK:
        for pdf in pdfs:
            book = pdfium.PdfDocument(pdf)
            if wanted := list(range(min(len(book), LARGE_BOOK - len(large)))):
                large.import_pages(book, wanted)
    large.save(path)


def memory(pdfs: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder) / "large.pdf"
        with ProcessPoolExecutor(1) as elsewhere:
            elsewhere.submit(write_large_book, pdfs, large).result()
        print(f"peak memory on {LARGE_BOOK:,} pages: {run_parse(large)[1]:.0f} MB")


if __name__ == "__main__":
    # Memory comes first, because a child's peak includes the size of its parent when it was started.
    parts = {"memory": memory, "speed": speed, "accuracy": accuracy}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--only", choices=[*parts, "scans"])
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        (parts | {"scans": scans})[name](arguments.books)
