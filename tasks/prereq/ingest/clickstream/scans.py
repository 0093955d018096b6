"""The two filtered scans of a month's Parquet. Each is cached under the month and what was asked of it."""

from functools import partial
from pathlib import Path

import duckdb
from tqdm import tqdm

from prereq.core.cache import cached, fingerprint
from prereq.core.home import Home
from prereq.ingest.clickstream.months import Partition

STEP = "click-scans"

# The links in the files that a scan gives, over all its months.
SUMMED = "select prev, curr, sum(n)::bigint as n from read_parquet($files) group by prev, curr"
# A title without case, accents and qualifier: Poincaré_(crater) has the stem poincare.
STEM = "lower(strip_accents(if(suffix({0}, ')'), split_part({0}, '_(', 1), {0})))"
# A red link of 2015 leads to no article.
_ROWS = "select prev, curr, n from read_parquet($parts) where type is distinct from 'redlink'"
# No title starts in lower case, so this cannot hit an article.
_IS_OUTSIDE = "(starts_with(prev, 'other-') or prev = 'other')"

_AROUND = f"""
    select case when not {_IS_OUTSIDE} then prev end as prev, curr, n
    from ({_ROWS})
    where {STEM.format("curr")} in (from stems) or (not {_IS_OUTSIDE} and {STEM.format("prev")} in (from stems))
"""
_BETWEEN = f"{_ROWS} and prev in (from starts) and curr in (from ends)"


def around(database: duckdb.DuckDBPyConnection, home: Home, months: list[Partition]) -> list[str]:
    """A file per month of the rows with one of the table `stems` at an end. `prev` is null for a visit from outside."""
    return _scan(database, home, months, _AROUND, ["stems"])


def between(database: duckdb.DuckDBPyConnection, home: Home, months: list[Partition]) -> list[str]:
    """A file per month of the rows from a title in the table `starts` to one in `ends`."""
    return _scan(database, home, months, _BETWEEN, ["starts", "ends"])


def _scan(
    database: duckdb.DuckDBPyConnection, home: Home, months: list[Partition], query: str, tables: list[str]
) -> list[str]:
    def build(month: Partition, out: Path) -> None:
        parts = sorted(map(str, month.folder(home).glob("*.parquet")))
        database.execute(f"copy ({query}) to $rows", {"parts": parts, "rows": str(out / "rows.parquet")})

    # If another DuckDB hashes differently, that costs only a scan.
    asked = [database.sql(f"select sum(hash(title)) from {table}").fetchall() for table in tables]
    return [
        str(cached(home.step(STEP, fingerprint(query, asked, month.key)), partial(build, month)) / "rows.parquet")
        for month in tqdm(months, "Scanning months", delay=1, leave=False)
    ]
