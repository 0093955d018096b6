"""A simulated teacher approves a quarter of a book's concepts, from its graph. Do her lists hold, and do others gain?

    python benchmarks/approvals.py BOOK_FOLDER GRAPH.csv NEW_BOOK.pdf

BOOK_FOLDER is a collection's folder, and GRAPH.csv has two independent lists. Two runs follow her approvals, and then
one with the new book. Paths are graded on the concepts that she did not approve.
"""

import argparse
import csv
import random
import shutil
import tempfile
from pathlib import Path

import duckdb
from left_out import grade_paths, meanings
from measure import timed

from prereq.steps.training_books import read_graph


def published(home: Path) -> tuple[dict[str, list[str]], list[tuple[str, str]]]:
    with duckdb.connect(home / "warehouse.duckdb", read_only=True) as warehouse:
        concepts = warehouse.sql("select concept, coalesce(aliases, []) from concepts order by all").fetchall()
        needs = warehouse.sql("select prerequisite, dependent from needs where level = 'concept'").fetchall()
    return dict(concepts), needs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("book", "graph", "new_book"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    graph = read_graph(args.graph)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        folder = shutil.copytree(args.book, home / "sources/collections/book")
        timed("The first run", "run", "--home", home)
        concepts, needs = published(home)
        name_of = {at: name for name, at in meanings(graph, concepts).items() if at is not None}
        # She can only tick what has been found.
        lists = {
            name_of[at]: {name_of[need] for need, dependent in graph.opinions[0] if dependent == at and need in name_of}
            for at in random.Random(0).sample(sorted(name_of), len(name_of) // 4)
        }
        print(f"  f on the other paths: {grade_paths(graph, concepts, needs, set(lists))['f']:.3f}")
        (folder / "reviews").mkdir()
        with (folder / "reviews/teacher.csv").open("w", encoding="utf-8", newline="") as sheet:
            rows = (("approve", name, ";".join(sorted(own))) for name, own in lists.items())
            csv.writer(sheet).writerows([("action", "item", "to"), *rows])
        for title in ("With her approvals", "The next run", "With a new book"):
            if title == "With a new book":
                (folder / "textbooks").mkdir(exist_ok=True)
                shutil.copyfile(args.new_book, folder / "textbooks/new.pdf")
            timed(title, "run", "--home", home)
            concepts, needs = published(home)
            held = sum(own == {need for need, dependent in needs if dependent == name} for name, own in lists.items())
            f = grade_paths(graph, concepts, needs, set(lists))["f"]
            print(f"  f on the other paths: {f:.3f}. Lists that hold exactly: {held} of {len(lists)}")


if __name__ == "__main__":
    main()
