"""Headings, concepts and speed of books that are not PDFs.

    python benchmarks/formats.py SAMPLE... [--only headings|concepts|speed]

A SAMPLE folder holds the book (book.epub, or a folder book/ or decks/) and toc.txt, its own contents with a title a
line. It may hold the same book as PDF (book.pdf or pdf/), and the author's terms.csv with a column `term`.
"""

import argparse
import csv
import json
import re
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.ingest.collection.ingest import read_material
from prereq.ingest.textbooks.numbering import title_key
from prereq.ingest.textbooks.step import parse_to
from prereq.learn.concepts.step import propose
from prereq.text.names import match_key

RUNS = 5


def parse(book: Path) -> list[dict]:
    printed = subprocess.run([sys.executable, "-m", "prereq", "parse", book, "--json"], check=True, capture_output=True)
    return [json.loads(line) for line in printed.stdout.splitlines()]


def f1(wanted: Counter[str], found: Counter[str]) -> float:
    return 2 * (wanted & found).total() / (wanted.total() + found.total())


def headings(book: Path, toc: Path) -> str:
    """Contents stop at some depth, so the book is scored at its best cut-off level."""
    lines = (line.strip() for line in toc.read_text().splitlines())
    wanted = Counter(title_key(line) for line in lines if not re.search(r"\.pptx$|no title placeholder", line))
    sections = [each for each in parse(book) if each["title"]]
    scores = [
        f1(wanted, Counter(title_key(each["title"]) for each in sections if each["level"] <= n)) for n in range(7)
    ]
    return f"F1 {max(scores):.3f} down to level {scores.index(max(scores))}, and {scores[-1]:.3f} with all levels"


def concepts(book: Path, terms: Path) -> str:
    with terms.open() as sheet, tempfile.TemporaryDirectory() as scratch:
        wanted = Counter({match_key(row["term"]) for row in csv.DictReader(sheet)})
        out, books = Path(scratch), {}
        for number, file in enumerate(files(book)):
            (parsed := out / str(number)).mkdir()
            parse_to(file, parsed, Settings().textbooks)
            books[f"textbooks/{file.relative_to(book.parent)}"] = parsed
        read_material("book", out, books, {}, out)
        propose("book", out, Settings(), out)
        found = Counter({match_key(row["concept"]) for row in lake.read(out, "proposals") if row["is_proposed"]})
    precision, recall = ((wanted & found).total() / len(each) for each in (found, wanted))
    return f"{len(found)} concepts, precision {precision:.3f}, recall {recall:.3f}, F1 {f1(wanted, found):.3f}"


def speed(book: Path) -> str:
    """Of the whole command, with its child processes."""
    seconds = []
    for _ in range(RUNS):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        parse(book)
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return f"{min(seconds):.2f} CPU seconds"


def files(book: Path) -> list[Path]:
    return sorted(file for file in book.rglob("*") if file.suffix not in ("", ".css")) if book.is_dir() else [book]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("samples", nargs="+", type=Path)
    parser.add_argument("--only", choices=["headings", "concepts", "speed"])
    args = parser.parse_args()
    for sample in args.samples:
        book, *pdfs = [
            path for name in ("book.epub", "book", "decks", "book.pdf", "pdf") if (path := sample / name).exists()
        ]
        if args.only in (None, "headings"):
            print(f"{sample.name}: {headings(book, sample / 'toc.txt')}")
        for each in (book, *pdfs):
            if args.only in (None, "concepts") and (sample / "terms.csv").exists():
                print(f"{sample.name}/{each.name}: {concepts(each, sample / 'terms.csv')}")
            if args.only in (None, "speed"):
                print(f"{sample.name}/{each.name}: {speed(each)}")


if __name__ == "__main__":
    main()
