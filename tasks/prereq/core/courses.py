"""Numbered folders of videos, such as one for each week, are parts of one course."""

import re

_LABELS = "week|unit|module|part|section|chapter|lecture|lesson|session|day"
# "Week 3", "02 Vectors" and "unit-1b" are parts. "Physics 101" and "18.06" are courses.
_PARTS = re.compile(rf"(?:/(?:(?:{_LABELS})[ _-]*)?\d\d?(?!\d|\.\w)[^/]*)+$", re.IGNORECASE)


def course_and_part(series: str) -> tuple[str, str | None]:
    found = _PARTS.search(series)
    return (series[: found.start()], found[0][1:]) if found else (series, None)
