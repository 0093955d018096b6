"""Text in SQL statements that take no parameters, such as views and comments."""

import glob
from collections.abc import Iterable
from pathlib import Path


def literal(value: object) -> str:
    return "'" + str(value).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def read_parquet(files: Iterable[Path]) -> str:
    """A scan of exactly these files, whatever the folders above them are called."""
    paths = ", ".join(literal(glob.escape(str(file))) for file in files)
    return f"read_parquet([{paths}], union_by_name = true, hive_partitioning = false)"
