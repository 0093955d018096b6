"""Which file in a collection's folder is what."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from pathlib import Path, PurePosixPath

from prereq.core.errors import RejectedError
from prereq.ingest.speech.pairing import DETAILS
from prereq.ingest.textbooks import formats
from prereq.sheets.headers import bare

SHEETS = ("concepts", "resources", "concept_labels", "resource_labels", "resource_concepts")
# Common words, so a file that only resembles one of these is left alone.
_BOOK_SHEETS = ("books", "textbooks")
SHEET_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}
RECORDING_SUFFIXES = {
    *(".3gp", ".avi", ".flv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4"),
    *(".mpeg", ".mpg", ".mts", ".ogv", ".ts", ".webm", ".wmv"),
    *(".aac", ".aif", ".aiff", ".flac", ".m4a", ".mka", ".mp3", ".oga", ".ogg", ".opus", ".wav", ".wma"),
}
_UNREAD_TABLE_SUFFIXES = {".txt", ".numbers", ".gsheet", ".xlsm", ".xlsb", ".json", ".parquet"}
_ROLES = {
    "reviews": dict.fromkeys(SHEET_SUFFIXES, "review"),
    "videos": dict.fromkeys(RECORDING_SUFFIXES, "recording") | {".srt": "captions", ".vtt": "captions"},
}

_SHEET_NAMED = {bare(sheet): sheet for sheet in SHEETS}


@cache  # every task of a run asks about every file
def role(relative_path: str) -> str | None:
    """One of sheet, review, book, recording, captions and details, or None for a file that is not read.

    A misnamed sheet counts as a sheet, so that it reaches `find_sheets`, which complains of it.
    """
    path = PurePosixPath(relative_path)
    if any(part.startswith((".", "~$")) or part == "__MACOSX" for part in path.parts):
        return None
    if len(path.parts) > 1 and path.parts[0].lower() == "textbooks":
        return "book" if formats.is_book(path) else None
    if path.parts[0].lower() == "videos" and DETAILS.search(path.name):
        return "details"
    if len(path.parts) > 1:
        return _ROLES.get(path.parts[0].lower(), {}).get(path.suffix.lower())
    return "sheet" if _intended(path) or _lists_books(path) else None


def unread_books(paths: Collection[str]) -> dict[str, str | None]:
    """What to do with each file in textbooks/ that is not read. None for a site's pictures and scripts."""
    files = {path: PurePosixPath(path) for path in paths if path.lower().startswith("textbooks/")}
    pages = (file for path, file in files.items() if role(path) and formats.is_page(file))
    with_pages = {file.parent for file in pages if len(file.parts) > 2 or file.stem.lower() != "readme"}

    def is_asset(file: PurePosixPath) -> bool:
        return len(file.parts) > 2 and formats.may_be_an_asset(file) and not with_pages.isdisjoint(file.parents)

    return {path: None if is_asset(file) else formats.advice(file) for path, file in files.items() if not role(path)}


def find_sheets(folder: Path) -> tuple[dict[str, str], list[str]]:
    """The file of each sheet that is present, and the look-alikes beside them, such as "concepts (old).csv"."""
    found: dict[str, str] = {}
    alike: dict[str, str] = {}
    for path in sorted(folder.glob("*")):
        if path.is_dir() or role(path.name) != "sheet":
            continue
        sheet = _intended(PurePosixPath(path.name)) or "books"
        if sheet != "books" and (bare(path.stem) != bare(sheet) or path.suffix.lower() not in SHEET_SUFFIXES):
            alike[path.name] = sheet
        elif found.setdefault(sheet, path.name) != path.name:
            raise RejectedError(f"{path.name}: it and {found[sheet]} are both the {sheet} sheet. Keep one of them.")
    for file, sheet in alike.items():
        if sheet not in found:
            raise RejectedError(
                f"{file}: no sheet has this name. Save it as {sheet}.csv or {sheet}.xlsx, or move it out of the folder."
            )
    return found, list(alike)


def natural_order(path: str) -> tuple[list[str | int], str]:
    """A sort key that puts "chapter 2" before "chapter 10"."""
    parts = re.split(r"(\d+)", path.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path


def _lists_books(path: PurePosixPath) -> bool:
    return bare(path.stem) in _BOOK_SHEETS and path.suffix.lower() in SHEET_SUFFIXES


def _intended(path: PurePosixPath) -> str | None:
    """The sheet that a file is, or was meant to be."""
    if path.suffix.lower() not in SHEET_SUFFIXES | _UNREAD_TABLE_SUFFIXES:
        return None
    name = bare(path.stem)
    if name in ("label", "labels"):
        return "concept_labels"
    close = get_close_matches(name, _SHEET_NAMED, 1, 0.85)
    within = [known for known in sorted(_SHEET_NAMED, key=len, reverse=True) if known in name]
    return next((_SHEET_NAMED[known] for known in close + within), None)
