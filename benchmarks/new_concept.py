"""Times `prereq run` after one concept is added to a collection, in a home with many months of clickstream.

    python benchmarks/new_concept.py clickstream-enwiki-2024-01.tsv.gz [--months 12] [--concepts 60]

Each month is the same dump under another name. The concepts are articles of it, so that paths are traced.
"""

import argparse
import csv
import shutil
import tempfile
from itertools import pairwise
from pathlib import Path

import duckdb
from measure import timed


def some_articles(dump: Path, count: int) -> list[str]:
    """The first that readers leave by a link, so that well-read ones are likelier."""
    query = """select prev from read_csv($dump, delim='\t', header=false, quote='', names=['prev', 'curr', 'type', 'n'])
               where type = 'link' limit 10000"""
    return list(dict.fromkeys(title for (title,) in duckdb.execute(query, {"dump": str(dump)}).fetchall()))[:count]


def write_sheet(file: Path, rows: list[tuple[str, ...]]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", type=Path)
    parser.add_argument("--months", type=int, default=12)
    parser.add_argument("--concepts", type=int, default=60)
    args = parser.parse_args()

    *titles, new = some_articles(args.dump, args.concepts + 1)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        dumps, collection = home / "sources/clickstream", home / "sources/collections/articles"
        dumps.mkdir(parents=True)
        copy = Path(shutil.copy(args.dump, home))
        for month in range(args.months):
            (dumps / f"clickstream-enwiki-{2022 + month // 12}-{month % 12 + 1:02}.tsv.gz").hardlink_to(copy)
        write_sheet(collection / "concept_labels.csv", [("prerequisite", "dependent"), *pairwise(titles[:20])])
        for title, concepts in [
            (f"The first run, with {args.months} months", titles),
            ("One new concept", [*titles, new]),
        ]:
            write_sheet(collection / "concepts.csv", [("concept",), *zip(concepts)])
            timed(title, "run", "--home", home)


if __name__ == "__main__":
    main()
