"""Reads SubRip and WebVTT files."""

import html
import re
from bisect import bisect
from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from pathlib import Path

from prereq.core import encoding
from prereq.core.errors import RejectedError
from prereq.ingest.speech.segments import Segment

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
# "[Music]" and "[door opens]", but not "[1, 2, 3]", "[x]" or "[H+]".
_SOUND = re.compile(r"(?:\[ ?(?:[^\W\d_]{2}[^\[\]\d=+*^]*|[♪♫ ]+) ?\]|[♪♫ ])+")
_NOT_A_CUE = re.compile(r"\n*\ufeff?(NOTE|STYLE|REGION|WEBVTT)\b")
_CLOCK = re.compile(r"X-TIMESTAMP-MAP=(?=.*MPEGTS:(\d{1,12}))(?=.*LOCAL:" + _TIME + ")")
_ROLL_GAP = 0.1  # seconds between a rolling cue and the next
_OVERRUN, _OVERRUN_SHARE = 60, 0.02  # seconds past the end of a recording, and a share of its length besides
_UNCOVERED = 300  # seconds without captions at its end, if they are most of it

Cue = tuple[float, float, list[str]]


def read(file: Path) -> list[Segment]:
    if file.stat().st_size > MAX_BYTES:
        raise RejectedError(f"{file.name} is larger than {MAX_BYTES >> 20} MiB, the limit for captions.")
    try:
        text = encoding.open_text(file.read_bytes())
        lines = [line.removesuffix("\n") for line in islice(text, MAX_LINES + 1)]
    except UnicodeError as error:
        raise RejectedError(f"{file.name} is not text. Save it as UTF-8.") from error
    if len(lines) > MAX_LINES:
        raise RejectedError(f"{file.name} has over {MAX_LINES:,} lines, the limit for captions.")
    cues = sorted(_cues(lines, file.name), key=lambda cue: cue[0])
    if segments := list(_unrolled(cues)):
        return segments
    raise RejectedError(f"{file.name} holds no SubRip or WebVTT cue with any speech.")


def fitted(found: list[Segment], seconds: float | None, name: str) -> list[Segment]:
    """The captions on the clock of a recording of this length, unless they were made for another one."""
    if seconds is None:  # the cues alone say how long it is
        seconds = min(found[-1].end, found[-1].start + _OVERRUN) - found[0].start // 3600 * 3600
    latest = seconds * (1 + _OVERRUN_SHARE) + _OVERRUN
    if found[-1].start > latest:
        # Editing programs and broadcasters start the time code at 01:00:00 or 10:00:00.
        shift = found[0].start // 3600 * 3600
        if found[-1].start - shift > latest:
            raise RejectedError(f"{name} runs to {_clock(found[-1].end)}, but the recording ends at {_clock(seconds)}.")
        found = [Segment(start - shift, end - shift, text) for start, end, text in found]
    # An end far past the recording's, such as 99:59:59, means "until it ends".
    found = [Segment(start, end if end <= latest else max(start, seconds), text) for start, end, text in found]
    last = max(segment.end for segment in found)
    if seconds - last > max(last, _UNCOVERED):
        raise RejectedError(f"{name} stops at {_clock(last)}, but the recording runs to {_clock(seconds)}.")
    return found


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


def _cues(lines: list[str], name: str) -> Iterator[Cue]:
    timings = [(number, match) for number, line in enumerate(lines) if (match := _TIMING.match(line))]
    stops = [number for number, _ in timings[1:]] + [len(lines)]
    # Each piece of a stream may have a clock of its own. The first one starts with the recording.
    clocks = {number: _offset(match) for number, line in enumerate(lines) if (match := _CLOCK.match(line))}
    places, offsets = list(clocks), list(clocks.values())
    for (number, match), stop in zip(timings, stops, strict=False):
        body = lines[number + 1 : stop]
        for offset, line in enumerate(body):
            if "-->" in line and re.match(r"\s*\d+:", line):
                raise RejectedError(f"{name}, line {number + offset + 2}: cannot read the times in {line[:60]!r}.")
        start, end = _seconds(*match.groups()[:4]), _seconds(*match.groups()[4:])
        spoken = [text for line in _payload(body, is_last=stop == len(lines)) if (text := _plain(line))]
        shift = offsets[piece - 1] - offsets[0] if (piece := bisect(places, number)) else 0
        yield start + shift, max(start, end) + shift, spoken


def _offset(clock: re.Match[str]) -> float:
    return int(clock[1]) / 90_000 - _seconds(*clock.groups()[1:])


def _payload(body: list[str], is_last: bool) -> list[str]:
    """The lines between two timings, less the next cue's number or name and WebVTT's comments and headers."""
    if body and not is_last and (body[-1].strip("\ufeff \t").isdigit() or (len(body) > 1 and not body[-2].strip())):
        body = body[:-1]
    first, *others = re.split(r"\n\n|\n(?=\ufeff?WEBVTT\b)", "\n".join(body))
    blocks = [first, *(block for block in others if not _NOT_A_CUE.match(block))]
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
