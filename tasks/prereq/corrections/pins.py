"""Where in a resource a pin says that the lesson is."""

import math
import re
from typing import NamedTuple

from prereq.core.rows import Row
from prereq.corrections.statements import Statement

_USUAL_LENGTH = 360  # seconds, of a passage that is given no end
_CLOCK = re.compile(r"(?:(\d) days?, )?(?:(\d{1,3}):)?(\d{1,4}):([0-5]\d)(?:[.,]\d*)?")
_UNITS = re.compile(r"(?:(\d{1,2}) ?h ?)?(?:(\d{1,4}) ?m(?:in)? ?)?(?:(\d{1,6})(?:[.,]\d*)? ?(?:s|sec)?)?")


class Place(NamedTuple):
    start: float | None = None
    end: float | None = None
    page: int | None = None
    printed_page: str | None = None


def pinned_place(pin: Statement, resource: Row) -> Place:
    """Raises `ValueError` with the reason where the resource has no such place."""
    if pin.page and not (pin.start or pin.end):
        return _page(pin.page, resource)
    if not (pin.start or pin.end):
        return Place()
    if pin.page or not pin.start:
        raise ValueError("Give a video a start, with or without an end, or else give a section a page.")
    if resource["kind"] != "video" and not resource.get("url"):
        raise ValueError(f'"{resource["resource"]}" is no video, so it has no start.')
    length = math.ceil(round(60 * resource["minutes"], 3)) if resource.get("minutes") else math.inf
    start = _seconds(pin.start, length)
    end = min(length, _seconds(pin.end, length) if pin.end else start + _USUAL_LENGTH)
    if start >= length:
        raise ValueError(f'"{resource["resource"]}" ends at {clock(length)}, which is not after {pin.start[:20]}.')
    if end <= start:
        raise ValueError(f"The end {pin.end[:20]} is not after the start {pin.start[:20]}.")
    return Place(float(start), float(end))


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _seconds(typed: str, length: float) -> int:
    """From 1745, 29:05, 1:02:30 or 29m5s."""
    if found := _CLOCK.fullmatch(typed):
        days, hours, minutes, seconds = (int(part or 0) for part in found.groups())
        total = ((days * 24 + hours) * 60 + minutes) * 60 + seconds
        # A spreadsheet takes 29:05 for hours and minutes, and saves 29:05:00.
        return total // 60 if found[2] and not seconds and total > length + 60 else total
    if found := _UNITS.fullmatch(typed.lower()):
        hours, minutes, seconds = (int(part or 0) for part in found.groups())
        return (hours * 60 + minutes) * 60 + seconds
    raise ValueError(f'"{typed[:20]}" is not a time. Write seconds, or minutes and seconds as in 29:05.')


def _page(typed: str, resource: Row) -> Place:
    """A page of the file, as in every table. Failing that, the one that bears this number."""
    if (first := resource.get("page")) is None:
        raise ValueError(f'"{resource["resource"]}" has no pages.')
    if not (found := re.fullmatch(r"(?i)(?:p\.? ?|page |slide )?(\d{1,6})(?:\.0+)?", typed)):
        raise ValueError(f'"{typed[:20]}" is not the number of a page.')
    last, printed = resource.get("last_page") or first, resource.get("printed_page") or ""
    shift = int(printed) - first if printed.isdecimal() else None
    for page in (int(found[1]), int(found[1]) - (shift or 0)):
        if first <= page <= last:
            return Place(page=page, printed_page=None if shift is None else str(page + shift))
    raise ValueError(f'"{resource["resource"]}" is on pages {first} to {last} of its file, not on page {found[1]}.')
