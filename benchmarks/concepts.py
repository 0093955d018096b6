"""Accuracy and speed of proposed concepts and their lessons.

    python benchmarks/concepts.py BOOKS [--only accuracy|speed] [--no-curriculum] [--models FOLDER]

BOOKS is as for `prereq train-concepts`, with each book's own glossary and index removed. Accuracy grades each book with
a model that was fitted on the others. Speed runs both steps on 1,000 pages of the same texts, and on ten such books.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from importlib import import_module
from itertools import cycle
from pathlib import Path
from statistics import mean

from prereq.core import lake
from prereq.core.settings.root import Settings
from prereq.learn.concepts import step, training
from prereq.learn.concepts.vocabulary import name_key

command = import_module("prereq.cli.train-concepts")

PAGE = 2500  # characters


def run(tables: Path, settings: Settings) -> None:
    step.propose("book", tables, settings, tables)
    lake.write(tables, "concepts", "book", [row for row in lake.read(tables, "proposals") if row["is_proposed"]])
    lake.write(tables, "given_containment", "book", [])
    step.find_lessons("book", tables, settings, tables)


def grade(tables: Path, terms: list[training.ListedTerm]) -> dict[str, float]:
    """Precision is against glossary and index, and recall against the glossary if any. Aliases earn nothing."""

    def key(name: str) -> str:
        return "".join(name_key(name))

    places = defaultdict(set)
    for term in [term for term in terms if term.in_glossary] or terms:
        places[key(term.name)] |= term.places
    found = [key(row["concept"]) for row in lake.read(tables, "concepts")]
    precision = len({key(term.name) for term in terms} & set(found)) / max(len(found), 1)
    recall = len(places.keys() & found) / len(places)
    resources, taught = {row["resource"]: row for row in lake.read(tables, "resources")}, defaultdict(set)
    for row in lake.read(tables, "coverings"):
        if row["rank"] == 1:
            resource = resources[row["resource"]]
            pages = range(row["page"], resource["last_page"] + 1) if row["page"] else [resource["position"]]
            taught[key(row["concept"])] = set(pages)
    right = [bool(taught[name] & places[name]) for name in found if places.get(name)]
    f1 = 2 * precision * recall / (precision + recall or 1)
    return {"concepts": len(found), "precision": precision, "recall": recall, "F1": f1, "lesson": mean(right or [0])}


def accuracy(books: dict[Path, Path], models: Path, curriculum: bool) -> None:
    terms = {book: command.read_terms(book) for book in books}
    examples = {book: training.book_examples(tables, terms[book]) for book, tables in books.items()}
    rows = {}
    for book, tables in books.items():
        model = models / f"without-{book.name}.json.gz"
        model.write_bytes(training.fit([examples[other] for other in books if other != book]).to_bytes())
        run(tables, Settings(concepts={"model": model}, curriculum={"enabled": curriculum}))
        rows[book.name] = grade(tables, terms[book])
    columns = list(rows[book.name])
    rows["mean"] = {column: mean(row[column] for row in rows.values()) for column in columns}
    print(" " * 36 + "".join(f"{column:>10}" for column in columns))
    for name, row in rows.items():
        print(
            f"{name:36}" + "".join(f"{value:10.{0 if column == 'concepts' else 3}f}" for column, value in row.items())
        )


def speed(books: dict[Path, Path], scratch: Path) -> None:
    """The first run also loads the models and word lists, as a task does."""
    passages = cycle([row for tables in books.values() for row in lake.read(tables, "resources") if row["text"]])
    for count in (1, 10):
        rows, tables = [], scratch / f"speed-{count}"
        for book in range(count):
            size = 0
            while size < 1000 * PAGE:
                rows.append(next(passages) | {"resource": f"r{len(rows)}", "series": f"b{book}", "position": len(rows)})
                size += len(rows[-1]["text"])
        tables.mkdir()
        for table, content in {"resources": rows, "sections": [], "transcripts": []}.items():
            lake.write(tables, table, "book", content)
        started, cpu = time.monotonic(), time.process_time()
        run(tables, Settings())
        print(f"{count:2} x 1,000 pages: {time.monotonic() - started:6.1f} s, {time.process_time() - cpu:6.1f} CPU s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("books", type=Path)
    parser.add_argument("--only", choices=["accuracy", "speed"])
    parser.add_argument("--no-curriculum", action="store_true", help="grade with the reference curriculum off")
    parser.add_argument("--models", type=Path, help="keep the model that grades each book in this folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        books = {book: Path(tempfile.mkdtemp(dir=scratch)) for book in command.book_folders(args.books)}
        for book, tables in books.items():
            command.read_book(book, tables)
        if args.only != "accuracy":
            speed(books, Path(scratch))
        if args.only != "speed":
            models = args.models or Path(scratch)
            models.mkdir(parents=True, exist_ok=True)
            accuracy(books, models, not args.no_curriculum)


if __name__ == "__main__":
    main()
