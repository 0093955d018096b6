"""Reads a school grade as a number: 0 is kindergarten, 1 to 12 are school and 13 to 16 a degree."""

import re
from pathlib import PurePosixPath

from prereq.ingest.textbooks import formats
from prereq.text.names import fold

_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"]
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {
    **{word: number for words in (_ROMAN, _ORDINALS.split()) for number, word in enumerate(words, 1)},
    **{digits: number for number in range(17) for digits in (str(number), f"{number:02}")},
    "k": 0,
}
_NAMED = {"kindergarten": 0, "kg": 0, "reception": 0, "undergraduate": 13, "university": 13, "college": 13}
_GRADE = "grade|class|year|std|standard|klasse|grado|kelas|ano"
_NUMBER = rf"({'|'.join(_NUMBERS)})(?:st|nd|rd|th)?"
# "Class 10", "grade09" and "9th grade". A letter needs a space before it, or "classi" would be a grade.
_AFTER = re.compile(rf"\b(?:{_GRADE})(?:[ .-]+|(?=\d)){_NUMBER}\b")
_BEFORE = re.compile(rf"\b{_NUMBER}[ .-]+(?:grade|klasse|grado|ano|(?<=\dth.)(?:class|standard))\b")
_ALONE = re.compile(rf"{_NUMBER}(?: ?(?:-|/|,|to) ?\w+)?")  # a range counts from its start


def tidy(cell: str) -> str:
    """A column with a blank cell is often saved with decimals, as "7.0"."""
    return re.sub(r"(?<=\d)\.0+$", "", cell)


def of_grade(cell: str) -> int | None:
    """From a `grade` cell, where a number alone is enough."""
    found = _ALONE.fullmatch(fold(cell))
    return _NUMBERS[found[1]] if found else _of_name(cell)


def of_file(file: str) -> int | None:
    """From the outermost folder that names a grade, since "Class 3" inside it may be a lesson, or a book's name."""
    path = PurePosixPath(file)
    names = [*path.parts[1:-1], path.stem] if path.suffix.lower() in formats.BOOKS - formats.PAGES else path.parts[1:-1]
    return next((stage for stage in map(_of_name, names) if stage is not None), None)


def _of_name(name: str) -> int | None:
    text = fold(name)
    found = _AFTER.search(text) or _BEFORE.search(text)
    return _NUMBERS[found[1]] if found else _NAMED.get(text)
