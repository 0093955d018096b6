"""Loads and checks dumps, and chooses the one that stands for each wiki and month."""

import json
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import duckdb

from prereq.core import sandbox
from prereq.core.cache import fingerprint, rejection
from prereq.core.code import code_digest
from prereq.core.errors import RejectedError
from prereq.core.home import Home
from prereq.core.manifest import Partition
from prereq.core.sources import Source, cached_from
from prereq.core.sql import read_parquet
from prereq.ingest.clickstream import dump

_MISNAMED = "A dump's name gives its wiki and month: clickstream-enwiki-2024-01.tsv.gz or 2015_02_en_clickstream.tsv."


def folder(home: Home, source: Source) -> Path:
    code = code_digest("steps/dumps.py")
    # The name is part of the key because it says whether the file is gzip, and a rejection quotes it.
    return home.step("dumps", fingerprint(code, source.digest, Path(source.path).name))


def row_count(loaded: Path) -> int:
    return json.loads((loaded / "counts.json").read_bytes())["loaded"]


def _doubt(loaded: Path) -> str | None:
    counts = loaded / "counts.json"
    return json.loads(counts.read_bytes())["doubt"] if counts.exists() else None


def ensure_loaded(home: Home, source: Source) -> Path:
    return cached_from(home, source, folder(home, source), partial(_load, home))


def partitions(
    home: Home, sources: Iterable[Source], previous: Iterable[Partition]
) -> tuple[list[Partition], dict[str, str]]:
    """One partition per wiki and month, and the reason for each file that is rejected. Loads what is not loaded."""
    earlier = {(old.wiki, old.month): old for old in previous if old.folder(home).exists()}
    chosen: dict[tuple[str, str], Partition] = {}
    kept: dict[tuple[str, str], Partition] = {}
    rejected: dict[str, str] = {}
    for source in sorted(sources, key=lambda source: (_is_download(home, source), source.path)):
        month = dump.identify(Path(source.path).name)
        if month is None:
            rejected[source.path] = _MISNAMED
        elif month in chosen:
            if not _is_download(home, source):
                rejected[source.path] = f"{chosen[month].path} is used for the same wiki and month."
        elif reason := rejection(ensure_loaded(home, source)):
            rejected[source.path] = reason
            if month in earlier:
                kept[month] = earlier[month]
        elif not (month in kept and _is_download(home, source)):
            chosen[month] = Partition(*month, folder(home, source).name, source.path, _doubt(folder(home, source)))
    return [partition for _, partition in sorted((kept | chosen).items())], rejected


def _is_download(home: Home, source: Source) -> bool:
    return (home.root / source.path).is_relative_to(home.downloads)


def _load(home: Home, file: Path, out: Path) -> None:
    if dump.identify(file.name) is None:
        raise RejectedError(_MISNAMED)
    sandbox.call(partial(dump.load, file, out), file.name, dump.LIMITS)
    from prereq.publish.checks.suites import validate  # slow to import

    for failure in validate(
        "dumps", {file.name: out}, home.data_docs, _as_one_table, {"rows": row_count(out)}
    ).values():
        raise RejectedError(failure)


def _as_one_table(connection: duckdb.DuckDBPyConnection, folders: list[Path]) -> None:
    parts = [part for folder in folders for part in folder.glob("*.parquet")]
    connection.execute(f"create view clicks as from {read_parquet(parts)}")
