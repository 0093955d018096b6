"""Reads SubRip and WebVTT files, and finds the one that belongs to a recording."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from prereq.core import encoding
from prereq.core.errors import RejectedError
from prereq.ingest.speech.segments import Segment

SUFFIXES = (".srt", ".vtt")
MAX_BYTES = 32 * 2**20
MAX_LINES = 1_000_000

_TIME = r"(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
# Named tags only, so that "x < y and y > z" and "List<String>" survive.
_MARKUP = re.compile(
    r"</?(?:[biuc]|ruby|rt)(?:\.[\w.-]{1,200})?>|</?(?:v|lang|font|span)(?:[ .][^<>]{0,200})?>"
    r"|<[\d:]{4,9}\.\d{3}>|\{\\[^{}]{0,200}\}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>|\\N(?![a-z])")
_ENTITY = re.compile(r"&#?\w{1,10};")
_SOUND = re.compile(r"\[[^\[\]]*\]|[♪♫ ]+")
_LANGUAGE = re.compile(r"[._]([a-z]{2}|eng|English)(?:[-_][A-Za-z0-9]{2,8})*(?:\.(?:auto|cc|sdh))?")
_ROLL_GAP = 0.1  # seconds between a rolling cue and the next

Cue = tuple[float, float, list[str]]


def captions_for(recording: str, captions: Iterable[str]) -> str | None:
    """The caption file named as the recording is. One with no language code comes first, then English."""
    names = (recording, str(PurePosixPath(recording).with_suffix("")))
    ranked = []
    for caption in captions:
        if caption[-4:].lower() not in SUFFIXES:
            continue
        for name in filter(caption.startswith, names):
            rest = caption[len(name) : -4]
            if not rest:
                ranked.append((0, caption))
            elif language := _LANGUAGE.fullmatch(rest):
                ranked.append((1 if language[1] in ("en", "eng", "English") else 2, caption))
    return min(ranked)[1] if ranked else None


def read(file: Path) -> list[Segment]:
    if file.stat().st_size > MAX_BYTES:
        raise RejectedError(f"{file.name} is larger than {MAX_BYTES >> 20} MiB, the limit for captions.")
    try:
        text = encoding.open_text(file.read_bytes(), ["cp1252"])
        lines = [line.removesuffix("\n") for line in islice(text, MAX_LINES + 1)]
    except UnicodeError as error:
        raise RejectedError(f"{file.name} is not text in UTF-8, UTF-16 or Windows-1252.") from error
    if len(lines) > MAX_LINES:
        raise RejectedError(f"{file.name} has over {MAX_LINES:,} lines, the limit for captions.")
    cues = sorted(_cues(lines, file.name), key=lambda cue: cue[0])
    if segments := list(_unrolled(cues)):
        return segments
    raise RejectedError(f"{file.name} holds no SubRip or WebVTT cue with any speech.")


def _cues(lines: list[str], name: str) -> Iterator[Cue]:
    timings = [(number, match) for number, line in enumerate(lines) if (match := _TIMING.match(line))]
    stops = [number for number, _ in timings[1:]] + [len(lines)]
    for (number, match), stop in zip(timings, stops, strict=False):
        body = lines[number + 1 : stop]
        for offset, line in enumerate(body):
            if "-->" in line and re.match(r"\s*\d+:", line):
                raise RejectedError(f"{name}, line {number + offset + 2}: cannot read the times in {line[:60]!r}.")
        start, end = _seconds(*match.groups()[:4]), _seconds(*match.groups()[4:])
        spoken = [text for line in _payload(body, is_last=stop == len(lines)) if (text := _plain(line))]
        yield start, max(start, end), spoken


def _payload(body: list[str], is_last: bool) -> list[str]:
    """The lines between two timings, less the next cue's number or name and WebVTT's comment blocks."""
    if body and not is_last and (body[-1].strip().isdigit() or (len(body) > 1 and not body[-2].strip())):
        body = body[:-1]
    first, *others = "\n".join(body).split("\n\n")
    blocks = [first, *(block for block in others if not re.match(r"\n*(NOTE|STYLE|REGION)\b", block))]
    return "\n".join(blocks).split("\n")


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")


def _plain(line: str) -> str:
    bare = _MARKUP.sub("", _BREAK.sub(" ", line.replace("\0", "")))
    text = " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), bare).split())
    return "" if _SOUND.fullmatch(text) else text


def _unrolled(cues: list[Cue]) -> Iterator[Segment]:
    """Automatic captions scroll: each cue starts with the last lines of the one before."""
    shown: list[str] = []
    shown_until = 0.0
    for start, end, lines in cues:
        repeated = 0
        if start - shown_until < _ROLL_GAP:
            repeated = max((count for count in range(1, 5) if shown[-count:] == lines[:count]), default=0)
        if lines[repeated:]:
            yield Segment(start, end, " ".join(lines[repeated:]))
        shown, shown_until = lines, end
