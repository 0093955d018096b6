"""Reads the titles and the order of one folder's videos from their names.

"CS1 Fall 2020 Lecture 4 - Page Tables" has three numbers. Its position is the one that varies among its siblings.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

# fmt: off
_LABELS = {
    "lecture", "lec", "l", "lesson", "episode", "ep", "video", "session", "class", "chapter",
    "week", "unit", "module", "part",
}
# fmt: on
_START, _END = "^", "$"
# "Lecture 24b", "1.2" and "#3" are numbers. "3D" and "2-D" are not.
_NUMBER = re.compile(
    r"(?:(?P<label>(?<![^\W\d])[^\W\d]{1,20})[ .#-]{0,3}|#)?(?<!\d)(?![1-4]-?d\b)"
    r"(?P<number>\d{1,8}(?:[.-]\d{1,3}(?!\w)){0,2})(?P<letter>[a-h](?!\w))?(?=\b|e\d)",
    re.IGNORECASE,
)
# YouTube's ids have 11 characters, as many words have. Other sites' are long numbers.
_ID = re.compile(r" ?\[([\w-]{11}|\d{7,20})\]$|-([\w-]{11})$", re.ASCII)
_WORD = re.compile(r"\d{0,4}(?:[a-z]*|[A-Z]+s?|[A-Z]*(?:[A-Z][a-z]{2,})+|[A-Z][a-z])\d{0,6}")
_FIELDS = re.compile(r"( [-\u2013\u2014|\uff5c] |[:\uff1a] )")
_EDGES = " .,:;#|-\u2013\u2014\uff1a\uff5c"


class Name(NamedTuple):
    title: str
    position: float | None


def read_names(names: Sequence[str]) -> list[Name]:
    """`names` are without their suffixes."""
    texts = [" ".join(_without_id(name).replace("_", " ").split()) for name in names]
    numbers = [_numbers(text) for text in texts]
    labels = _ordering_labels(numbers)
    chosen = [next((found[label] for label in labels if label in found), None) for found in numbers]
    return list(map(Name, _titles(texts, chosen), _positions(chosen)))


def _without_id(name: str) -> str:
    found = _ID.search(name)
    is_id = found and found.start() and not all(map(_WORD.fullmatch, re.split("[-_]", found[1] or found[2])))
    return name[: found.start()] if found and (is_id or (found[1] or "").isdigit()) else name


def _numbers(text: str) -> dict[str, re.Match[str]]:
    """By the word before each, from left to right."""
    found: dict[str, re.Match[str]] = {}
    for match in _NUMBER.finditer(text):
        if match["label"]:
            found.setdefault(match["label"].casefold(), match)
        elif not text[: match.start()].strip("(["):
            found[_START] = match
        if not text[match.end() :].strip(")]"):
            found[_END] = match
    return found


def _parts(match: re.Match[str]) -> tuple[int, ...]:
    letter = [ord(match["letter"].lower()) - ord("a") + 1] if match["letter"] else []
    return (*map(int, re.findall(r"\d+", match["number"])), *letter)


def _ordering_labels(numbers: list[dict[str, re.Match[str]]]) -> list[str]:
    """The best first: a label such as "lecture" that tells the files apart, and then the leftmost that varies."""
    values = defaultdict(list)
    for found in sorted(numbers, key=len, reverse=True):
        for label, match in found.items():
            values[label].append(_parts(match))
    ranks = {}
    for label, seen in values.items():
        is_usual, distinct = len(seen) > len(numbers) / 2, len(set(seen))
        if distinct == 1 and len(seen) > 1 and is_usual:  # the course's number, or its year
            continue
        if label in _LABELS or label == _START or (is_usual and distinct > 1):
            tells_apart = label in _LABELS and distinct == len(seen) and label != "part"
            ranks[label] = (not is_usual, not tells_apart, label == _END)
    return sorted(ranks, key=ranks.__getitem__)


def _positions(chosen: list[re.Match[str] | None]) -> list[float | None]:
    """Files that share a number, as the parts of one week do, are told apart by their next one."""
    sharing = Counter(_parts(match) for match in chosen if match)
    positions: list[float | None] = []
    for match in chosen:
        parts = _parts(match) if match else ()
        if match and sharing[parts] > 1 and (following := _NUMBER.search(match.string[match.end() :])):
            parts += _parts(following)
        positions.append(sum(part / 1000**depth for depth, part in enumerate(parts)) if parts else None)
    return positions


def _titles(texts: list[str], chosen: list[re.Match[str] | None]) -> list[str]:
    """Without the number, the words before it that most siblings have there, and the parts that most of them have."""

    def shared(lists: list[list[str]]) -> set[str]:
        counts = Counter(piece for pieces in lists for piece in set(pieces))
        return {piece for piece, count in counts.items() if count > max(1, len(lists) / 2)}

    before, after = [], []
    for text, match in zip(texts, chosen, strict=True):
        start = match.start() if match else 0
        if match and match["label"] and match["label"].casefold() not in _LABELS:
            start = match.start("number")
        before.append(text[:start].rstrip("([").strip(_EDGES).split())
        after.append(_FIELDS.split(text[match.end() :].lstrip(")]").strip(_EDGES) if match else text))
    usual_words, usual_fields = shared(before), shared([fields[::2] for fields in after])
    titles = []
    for text, words, fields in zip(texts, before, after, strict=True):
        for end in (0, -1):
            while words and words[end] in usual_words:
                words.pop(end)
        pairs = zip(fields[::2], [*fields[1::2], ""], strict=True)
        rest = "".join(field + separator for field, separator in pairs if field not in usual_fields)
        title = " - ".join(filter(None, [" ".join(words).strip(_EDGES), rest.strip(_EDGES)])) or text
        is_slug = " " not in text or (" " not in title and title.islower())
        titles.append(" ".join(title.replace("-", " ").split()) if is_slug else title)
    return titles
