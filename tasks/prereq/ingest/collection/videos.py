"""Joins recordings and lone caption files to the catalogue, and makes a resource of each one that it does not list."""

import logging
import mimetypes
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from rapidfuzz import fuzz

from prereq.core.lake import Row
from prereq.ingest.collection.layout import RECORDING_SUFFIXES, natural_order
from prereq.ingest.collection.video_details import read_details
from prereq.ingest.collection.video_names import Name, read_names
from prereq.ingest.speech import pairing
from prereq.ingest.speech.mending import Mender, mend
from prereq.ingest.speech.segments import read_chapters, read_rows
from prereq.sheets.problems import problem
from prereq.text.names import NameIndex, fold

_SAME_WORDS = 85  # of 100: two encodings of one recording are transcribed a little differently

log = logging.getLogger(__name__)


class Videos(NamedTuple):
    transcripts: Mapping[str, Path | None]  # the folder of each recording's results
    detail_files: Sequence[str]
    curriculum_names: Sequence[str]


def add_recordings(
    resources: list[Row], concepts: list[Row], folder: Path, given: Videos, problems: list[Row]
) -> list[Row]:
    """Complete and extend `resources`, and return the rows of `transcripts`."""
    lectures = _lectures(sorted(given.transcripts, key=natural_order), given.transcripts)
    beside = read_details(folder, given.detail_files, problems)
    details = {file: beside.get(pairing.lecture(file), {}) for (file, *_), _ in lectures}
    of_first = _read_names(details)
    names = {file: of_first[copies[0]] for copies, _ in lectures for file in copies}
    if lectures:
        titles = [name.title for name in of_first.values()]
        titles += [chapter["title"] for found in details.values() for chapter in found.get("chapters", [])]
        _mend([segments for _, segments in lectures], titles, resources + concepts, given.curriculum_names)
    owners = _owners(names, [row for row in resources if row["kind"] == "listed"], problems)
    taken = {fold(row["resource"]) for row in resources}
    transcripts, videos = [], []
    for copies, segments in lectures:
        if not (rows := [row for file in copies for row in owners.get(file, [])]):
            name = str(_bare(copies[0]))
            name = str(_inside(copies[0])) if fold(name) in taken else name
            while fold(name) in taken:
                name += " (video)"
            taken.add(fold(name))
            rows = [{"resource": name}]
            resources += rows
        for row in rows:
            _complete(row, names[copies[0]], copies, segments)
            row["url"] = row.get("url") or details[copies[0]].get("url")
            row["chapters"] = details[copies[0]].get("chapters") or read_chapters(given.transcripts[row["file"]])
            transcripts += [segment | {"resource": row["resource"], "file": row["file"]} for segment in segments]
        videos.append(rows[0])
    problems += _unclear_order(videos)
    return transcripts


def _lectures(files: list[str], recordings: Mapping[str, Path | None]) -> list[tuple[list[str], list[Row]]]:
    """The files of each lecture, with its segments. Files named alike that say the same are copies of one."""
    lectures = []
    alike: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
    for file in files:
        segments = read_rows(folder) if (folder := recordings[file]) else []
        text = _text(segments)
        for copies, other in alike[pairing.lecture(file)]:
            if text and fuzz.ratio(text.split(), other.split()) >= _SAME_WORDS:
                copies.append(file)
                break
        else:
            copies = [file]
            alike[pairing.lecture(file)].append((copies, text))
            lectures.append((copies, segments))
    return lectures


def _mend(transcripts: list[list[Row]], titles: list[str], items: list[Row], known: Sequence[str]) -> None:
    """`items` are the listed concepts and resources, and the books' sections."""
    names = [row[column] for row in items for column in ("concept", "title") if row.get(column)]
    written = (row[column] for row in items for column in ("description", "text") if row.get(column))
    mendings = Mender(titles + names, written, known).mendings(map(_text, transcripts))
    for heard, term in mendings.items():
        log.info('"%s" is read as "%s"', " ".join(heard), " ".join(term))
    for segments in transcripts if mendings else []:
        for segment, text in zip(segments, mend([segment["text"] for segment in segments], mendings), strict=True):
            segment["text"] = text


def _text(segments: list[Row]) -> str:
    return " ".join(segment["text"] for segment in segments)


def _inside(file: str) -> PurePosixPath:
    """The path below videos/, with the accents that macOS stores apart joined again."""
    return PurePosixPath(*PurePosixPath(unicodedata.normalize("NFC", file)).parts[1:])


def _bare(file: str) -> PurePosixPath:
    return _inside(pairing.without_suffixes(file))


def _complete(row: Row, name: Name, copies: list[str], segments: list[Row]) -> None:
    path = _inside(copies[0])
    title, position = name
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
    path, bare = _inside(file), _bare(file)
    return [file, str(path), str(bare), path.name, bare.name]


def _read_names(details: dict[str, Row]) -> dict[str, Name]:
    """A downloader's own title has the signs that no file's name can. Its playlist orders what the names do not."""
    folders = defaultdict(list)
    for file in details:
        folders[_inside(file).parent].append(file)
    found: dict[str, Name] = {}
    for files in folders.values():
        names = read_names([_bare(file).name for file in files])
        titled = read_names([details[file].get("title", _bare(file).name) for file in files])
        orders = [[name.position for name in each] for each in (names, titled)]
        orders.append([details[file].get("playlist_index") for file in files])
        clearest = max(orders, key=lambda positions: len(set(positions) - {None}))
        found |= {file: Name(name.title, place) for file, name, place in zip(files, titled, clearest, strict=True)}
    return found


def _unclear_order(rows: list[Row]) -> Iterator[Row]:
    """One problem for each folder in which videos have no position, or share one."""
    folders = defaultdict(list)
    for row in rows:
        folders[str(PurePosixPath(row["file"]).parent)].append(row)
    for folder, siblings in folders.items():
        places = Counter((row.get("series"), row.get("position")) for row in siblings)
        unclear = [
            row["resource"]
            for row in siblings
            if row.get("position") is None or places[row["series"], row["position"]] > 1
        ]
        if unclear and len(siblings) > 1:
            detail = (
                f'The order of {len(unclear)} of its {len(siblings)} videos, such as "{unclear[0]}", is unclear. '
                "Start each file's name with a number of its own, or give each a position in resources.csv."
            )
            yield problem("unclear_order", detail, folder, level="resource")


def _owners(files: Mapping[str, Name], listed: list[Row], problems: list[Row]) -> dict[str, list[Row]]:
    """The listed rows of each recording: by their `file`, else by a name or title that only one recording fits."""
    index = _index(files)
    owners: dict[str, list[Row]] = defaultdict(list)
    for row in listed:
        if not (typed := row["listed_file"]):
            continue
        path = re.sub(r"(?is)^(.*/)?(?=videos/)|^\./", "", typed.replace("\\", "/"))
        stem, _, suffix = path.rpartition(".")
        is_recording = f".{suffix.lower()}" in RECORDING_SUFFIXES
        # The catalogue may name a recording that is kept elsewhere, and only its captions are here.
        found = index.matches(path) or [
            file for file in index.matches(stem) if is_recording and file.lower().endswith(pairing.SUFFIXES)
        ]
        if len(found) == 1:
            owners[found[0]].append(row)
        elif found:
            detail = f'"{typed}" fits {found[0]} and {found[1]}. Add the folder and the suffix.'
            problems.append(problem("ambiguous_file", detail, *row["place"], level="resource"))
        elif (is_recording and not row.get("url")) or typed.lower().endswith(pairing.SUFFIXES):
            problems.append(problem("missing_file", f'"{typed}" is not in videos/.', *row["place"], level="resource"))
    for column in ("resource", "title"):
        claimed = {row["resource"] for rows in owners.values() for row in rows}
        claims = defaultdict(list)
        for row in listed:
            if not row["listed_file"] and row["resource"] not in claimed and column in row:
                claims[index.find(row[column])].append(row)
        owners.update({file: rows for file, rows in claims.items() if file and file not in owners and len(rows) == 1})
    return dict(owners)


def _index(files: Mapping[str, Name]) -> NameIndex:
    """A recording answers to its title, and to any tail of its path, with or without the suffix."""
    index = NameIndex(files)
    for file, name in files.items():
        index.add_alias(name.title, file)
        for parts in (file.split("/"), pairing.without_suffixes(file).split("/")):
            for start in range(len(parts)):
                index.add_alias("/".join(parts[start:]), file)
    return index
