"""The dumps that a home has."""

from pathlib import Path

from prereq.core.home import Home
from prereq.ingest.clickstream import dump


def dump_files(home: Home) -> list[Path]:
    """The user's files, whatever their names, and the finished downloads."""
    dropped = [file for file in (home.sources / "clickstream").rglob("*") if file.is_file()]
    downloaded = [file for file in home.downloads.glob("*") if dump.identify(file.name)]
    return sorted(dropped) + sorted(downloaded)


def present(home: Home) -> set[tuple[str, str]]:
    """The wikis and months that there is a file of."""
    return {month for file in dump_files(home) if (month := dump.identify(file.name))}
