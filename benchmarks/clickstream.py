"""Times loading a dump beside pandas, DuckDB and Polars, and deriving features from it.

    python benchmarks/clickstream.py clickstream-enwiki-2024-01.tsv.gz [--only prereq features]

Each case runs in a process of its own. Times leave out imports, except dbt's, which is a subprocess.
"""

import argparse
import os
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

COLUMNS = ["prev", "curr", "type", "n"]
Work = Callable[[], object]


def with_prereq(dump: Path, out: Path) -> Work:
    from prereq.ingest.clickstream.dump import load

    return lambda: load(dump, out)


def with_pandas(dump: Path, out: Path) -> Work:
    import pandas as pd

    options = {"sep": "\t", "names": COLUMNS, "quoting": 3, "na_filter": False}
    return lambda: pd.read_csv(dump, **options).to_parquet(out / "rows.parquet")


def with_duckdb(dump: Path, out: Path) -> Work:
    import duckdb

    query = "copy (from read_csv($dump, delim='\t', header=false, quote='', names=$names)) to $out"
    return lambda: duckdb.execute(query, {"dump": str(dump), "names": COLUMNS, "out": str(out / "rows.parquet")})


def with_polars(dump: Path, out: Path) -> Work:
    import polars as pl

    options = {"separator": "\t", "has_header": False, "quote_char": None, "new_columns": COLUMNS}
    return lambda: pl.scan_csv(dump, **options).sink_parquet(out / "rows.parquet")


def features(loaded: Path, out: Path, concepts: list[str]) -> Work:
    """Indexing the month, linking by name, tracing paths, and dbt."""
    from prereq.core import lake
    from prereq.core.home import Home
    from prereq.core.manifest import Partition
    from prereq.core.settings.root import Settings
    from prereq.ingest.clickstream.extract import extract
    from prereq.publish.warehouse.build import built, tables_in

    home, settings, month = Home(out), Settings(), Partition("enwiki", "2024-01", "month", "")
    month.folder(home).parent.mkdir(parents=True)
    month.folder(home).symlink_to(loaded)
    lake.write(out, "concepts", "c", [{"concept": title.replace("_", " ")} for title in concepts])
    lake.write(out, "resources", "c", [])

    def work() -> str:
        extract(home, "c", out, [month], settings.clickstream, out)
        with built(["+click_features"], [tables_in([out])], settings, home.cache) as database:
            return f"{len(database.table('click_features')):,} pairs"

    return work


def busiest_articles(loaded: Path, count: int) -> list[str]:
    """Those with the most links out, in a sample of the dump: the hardest concepts for the joins."""
    import duckdb

    query = """select prev from read_parquet($parts) where type = 'link'
               group by prev order by count(*) desc, prev limit $count"""
    parts = sorted(map(str, loaded.glob("*.parquet")))[::10]
    return [title for (title,) in duckdb.execute(query, {"parts": parts, "count": count}).fetchall()]


def measure(prepare: Callable[[], Work]) -> str:
    work = prepare()
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    result = work()
    wall, cpu = time.perf_counter() - wall, sum(os.times()[:4]) - cpu
    own, child = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    note = f"  {result}" if isinstance(result, str) else ""
    return f"{wall:6.1f} s wall {cpu:6.1f} s CPU {(own + child) / 1e3:7.0f} MB memory{note}"


def apart(function: Callable, *arguments: object) -> object:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def main() -> None:
    loaders = {"prereq": with_prereq, "pandas": with_pandas, "duckdb": with_duckdb, "polars": with_polars}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", type=Path)
    parser.add_argument("--only", nargs="+", choices=[*loaders, "features"], default=[*loaders, "features"])
    parser.add_argument("--concepts", type=int, default=1000)
    args = parser.parse_args()

    print(f"{args.dump.name}: {args.dump.stat().st_size / 1e6:.0f} MB")
    with tempfile.TemporaryDirectory() as scratch:
        folders = {name: Path(scratch) / name for name in [*loaders, "features"]}
        for folder in folders.values():
            folder.mkdir()
        for name, loader in loaders.items():
            if name in args.only or (name == "prereq" and "features" in args.only):
                figures = apart(measure, partial(loader, args.dump, folders[name]))
                disk = sum(file.stat().st_size for file in folders[name].iterdir())
                print(f"{name:9}{figures} {disk / 1e6:6.0f} MB disk", flush=True)
        if "features" in args.only:
            concepts = apart(busiest_articles, folders["prereq"], args.concepts)
            prepare = partial(features, folders["prereq"], folders["features"], concepts)
            print(f"features {apart(measure, prepare)}")


if __name__ == "__main__":
    main()
