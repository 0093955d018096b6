"""Joins recordings to the catalogue, and makes a resource of each one that it does not list."""

import mimetypes
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from rapidfuzz import fuzz

from prereq.core.lake import Row
from prereq.ingest.collection.layout import RECORDING_SUFFIXES, natural_order
from prereq.ingest.speech.pairing import lecture
from prereq.ingest.speech.segments import read_rows
from prereq.sheets.problems import problem
from prereq.sheets.values import outline_position
from prereq.text.names import NameIndex, fold

# "03 Ratios", "1.2_ratios" and "Lecture 3 - Ratios" have a number. "3D shapes" and "2-D shapes" have none.
_NUMBERED = re.compile(
    r"(?:(?:lecture|lesson|part|episode|video|week|unit)[ -]?)?"
    r"(?P<number>\d{1,8}(?:[.-]\d{1,3}){0,2})(?!-[^\W\d]\b)(?:[ .)-]+(?P<title>.*))?",
    re.IGNORECASE,
)
_SAME_WORDS = 85  # of 100: two encodings of one recording are transcribed a little differently


def add_recordings(resources: list[Row], recordings: Mapping[str, Path | None], problems: list[Row]) -> list[Row]:
    """Complete and extend `resources`, and return the rows of `transcripts`."""
    files = sorted(recordings, key=natural_order)
    owners = _owners(files, [row for row in resources if row["kind"] == "listed"], problems)
    taken = {fold(row["resource"]) for row in resources}
    transcripts = []
    for copies, segments in _lectures(files, recordings):
        if not (rows := [row for file in copies for row in owners.get(file, [])]):
            path = _inside(copies[0])
            name = str(path.with_suffix(""))
            name = str(path) if fold(name) in taken else name
            while fold(name) in taken:
                name += " (video)"
            taken.add(fold(name))
            rows = [{"resource": name}]
            resources += rows
        for row in rows:
            _complete(row, copies, segments)
            transcripts += [segment | {"resource": row["resource"], "file": row["file"]} for segment in segments]
    return transcripts


def _lectures(files: list[str], recordings: Mapping[str, Path | None]) -> list[tuple[list[str], list[Row]]]:
    """The files of each lecture, with its segments. Files named alike that say the same are copies of one."""
    lectures = []
    alike: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
    for file in files:
        segments = read_rows(folder) if (folder := recordings[file]) else []
        text = _text(segments)
        for copies, other in alike[lecture(file)]:
            if text and fuzz.ratio(text.split(), other.split()) >= _SAME_WORDS:
                copies.append(file)
                break
        else:
            copies = [file]
            alike[lecture(file)].append((copies, text))
            lectures.append((copies, segments))
    return lectures


def _text(segments: list[Row]) -> str:
    return " ".join(segment["text"] for segment in segments)


def _inside(file: str) -> PurePosixPath:
    """The path below videos/, with the accents that macOS stores apart joined again."""
    return PurePosixPath(*PurePosixPath(unicodedata.normalize("NFC", file)).parts[1:])


def _complete(row: Row, copies: list[str], segments: list[Row]) -> None:
    path = _inside(copies[0])
    title, position = _title_and_position(path.stem)
    row.setdefault("title", title)
    if row.get("position") is None and (position is not None or len(path.parts) > 1):
        row.update(position=position, series=str("videos" / path.parent))
    row.update(
        kind="video",
        file=max(copies, key=lambda file: str(mimetypes.guess_type(file)[0]).startswith("video")),
        text="\n\n".join(filter(None, [row.get("text"), _text(segments)])) or None,
        minutes=max(segment["end"] for segment in segments) / 60 if segments else None,
        also_called=[name for file in copies for name in _names(file)],
    )


def _names(file: str) -> list[str]:
    path = _inside(file)
    return [file, str(path), str(path.with_suffix("")), path.name, path.stem]


def _title_and_position(stem: str) -> tuple[str, float | None]:
    title, position = " ".join(stem.replace("_", " ").split()), None
    if found := _NUMBERED.fullmatch(title):
        position = outline_position(found["number"])
        title = found["title"] or title
    return title if " " in title else title.replace("-", " "), position


def _owners(files: list[str], listed: list[Row], problems: list[Row]) -> dict[str, list[Row]]:
    """The listed rows of each recording: by their `file`, else by a name or title that only one recording fits."""
    index = _index(files)
    owners: dict[str, list[Row]] = defaultdict(list)
    for row in listed:
        if not (typed := row["listed_file"]):
            continue
        found = index.matches(re.sub(r"(?is)^(.*/)?(?=videos/)|^\./", "", typed.replace("\\", "/")))
        if len(found) == 1:
            owners[found[0]].append(row)
        elif found:
            detail = f'"{typed}" fits {found[0]} and {found[1]}. Add the folder and the suffix.'
            problems.append(problem("ambiguous_file", detail, *row["place"], level="resource"))
        elif PurePosixPath(typed).suffix.lower() in RECORDING_SUFFIXES:
            problems.append(problem("missing_file", f'"{typed}" is not in videos/.', *row["place"], level="resource"))
    for column in ("resource", "title"):
        claimed = {row["resource"] for rows in owners.values() for row in rows}
        claims = defaultdict(list)
        for row in listed:
            if not row["listed_file"] and row["resource"] not in claimed and column in row:
                claims[index.find(row[column])].append(row)
        owners.update({file: rows for file, rows in claims.items() if file and file not in owners and len(rows) == 1})
    return dict(owners)


def _index(files: Iterable[str]) -> NameIndex:
    """A recording answers to its title, and to any tail of its path, with or without the suffix."""
    index = NameIndex(files)
    for file in files:
        path = PurePosixPath(file)
        index.add_alias(_title_and_position(path.stem)[0], file)
        for parts in (path.parts, path.with_suffix("").parts):
            for start in range(len(parts)):
                index.add_alias("/".join(parts[start:]), file)
    return index
