"""The two filtered scans of a month's Parquet. Each is cached under the month and what was asked of it."""

from collections.abc import Iterable
from pathlib import Path

import duckdb
import pyarrow as pa

from prereq.cache import cached, fingerprint
from prereq.clickstream.months import Partition
from prereq.home import Home

VERSION = 1
STEP = "click-scans"

# A title without case, accents and qualifier: Poincaré_(crater) has the stem poincare.
STEM = "lower(strip_accents(split_part({}, '_(', 1)))"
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


def around(database: duckdb.DuckDBPyConnection, home: Home, month: Partition, stems: Iterable[str]) -> str:
    """A file of the rows with one of the stems at either end. `prev` is null for a visit from outside."""
    return _scan(database, home, month, _AROUND, stems=sorted(stems))


def between(
    database: duckdb.DuckDBPyConnection, home: Home, month: Partition, starts: list[str], ends: list[str]
) -> str:
    """A file of the rows from one sorted list of titles to another."""
    return _scan(database, home, month, _BETWEEN, starts=starts, ends=ends)


def _scan(database: duckdb.DuckDBPyConnection, home: Home, month: Partition, query: str, **titles: list[str]) -> str:
    def build(out: Path) -> None:
        for name, values in titles.items():
            database.register(name, pa.table({"title": pa.array(values, pa.string())}))
        parts = sorted(map(str, month.folder(home).glob("*.parquet")))
        database.execute(
            f"copy ({query}) to $rows (format parquet, compression zstd)",
            {"parts": parts, "rows": str(out / "rows.parquet")},
        )

    return str(cached(home.step(STEP, fingerprint(VERSION, month.key, titles)), build) / "rows.parquet")
