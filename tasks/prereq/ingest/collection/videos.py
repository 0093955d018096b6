"""Joins recordings to the catalogue, and makes a resource of each one that it does not list."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from prereq.core.lake import Row
from prereq.ingest.collection.layout import RECORDING_SUFFIXES, natural_order
from prereq.ingest.collection.problems import problem
from prereq.ingest.speech.segments import read_rows
from prereq.text.names import NameIndex, fold

# "03 Ratios", "1.2_ratios" and "Lecture 3 - Ratios" have a number. "3D shapes" and "2-D shapes" have none.
_NUMBERED = re.compile(
    r"(?:(?:lecture|lesson|part|episode|video|week|unit)[ -]?)?"
    r"(?P<number>\d{1,8}(?:[.-]\d{1,3}){0,2})(?!-[^\W\d]\b)(?:[ .)-]+(?P<title>.*))?",
    re.IGNORECASE,
)


def add_recordings(resources: list[Row], recordings: Mapping[str, Path | None], problems: list[Row]) -> list[Row]:
    """Complete and extend `resources`, and return the rows of `transcripts`."""
    files = sorted(recordings, key=natural_order)
    owners = _owners(files, [row for row in resources if row["kind"] == "listed"], problems)
    taken = {fold(row["resource"]) for row in resources}
    transcripts = []
    for file in files:
        path = _inside(file)
        if file not in owners:
            name = str(path.with_suffix(""))
            name = str(path) if fold(name) in taken else name
            while fold(name) in taken:
                name += " (video)"
            taken.add(fold(name))
            owners[file] = [{"resource": name}]
            resources += owners[file]
        folder = recordings[file]
        segments = read_rows(folder) if folder else []
        for row in owners[file]:
            _complete(row, file, segments)
            transcripts += [segment | {"resource": row["resource"], "file": file} for segment in segments]
    return transcripts


def _inside(file: str) -> PurePosixPath:
    """The path below videos/, with the accents that macOS stores apart joined again."""
    return PurePosixPath(*PurePosixPath(unicodedata.normalize("NFC", file)).parts[1:])


def _complete(row: Row, file: str, segments: list[Row]) -> None:
    path = _inside(file)
    title, position = _title_and_position(path.stem)
    row.setdefault("title", title)
    if row.get("position") is None and (position is not None or len(path.parts) > 1):
        row.update(position=position, series=str("videos" / path.parent))
    transcript = " ".join(segment["text"] for segment in segments)
    row.update(
        kind="video",
        file=file,
        text="\n\n".join(filter(None, [row.get("text"), transcript])) or None,
        minutes=max(segment["end"] for segment in segments) / 60 if segments else None,
        also_called=[file, str(path), str(path.with_suffix("")), path.name, path.stem],
    )


def _title_and_position(stem: str) -> tuple[str, float | None]:
    title, position = " ".join(stem.replace("_", " ").split()), None
    if found := _NUMBERED.fullmatch(title):
        # 1.2 comes before 1.10, so each further part counts in thousandths.
        position = sum(int(part) / 1000**depth for depth, part in enumerate(re.split(r"[.-]", found["number"])))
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
