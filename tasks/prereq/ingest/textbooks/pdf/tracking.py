"""Close up words whose letters the producer spaced out: "P o s i t i o n"."""

import re
import string
from itertools import pairwise

from prereq.ingest.textbooks.lines import Style, median
from prereq.ingest.textbooks.pdf.textpage import TextPage

_SPACED = re.compile(r" [^\W\d_] [^\W\d_] [^\W\d_]\b")
_RUN = re.compile(r"(?<!\S)(?:\S{1,3} +){3,}\S{1,3}(?!\S)")  # kerned letters stay together
_PAIR = re.compile(r"[^\W\d_]{2}")
_WORD = re.compile(r"[^\W\d_]{4,}")
_VOWEL = re.compile("[aeiouyà-ÿ\u0430-\u044f\u03ac-\u03ce]")
_TRACKED = 0.07  # in ems: a wider gap between letters is not kerning


def closed_up(page: TextPage, start: int, stop: int, style: Style) -> str:
    """`page.text[start:stop]` at the same length: each space inside a word becomes one of no width."""
    text = page.text[start:stop]
    if _SPACED.search(text):
        stretches = [(start, stop), *(run.span() for run in _RUN.finditer(page.text, start, stop))]
    elif (style.bold or style.size > 12.5) and len(text) < 100 and " " in text and (pair := _PAIR.search(text)):
        # PDFium puts spaces between only some of a title's letters when they are a little apart.
        place = start + pair.start()
        stretches = [(start, stop)] if _gap(page, place, place + 1) > _TRACKED * style.size else []
    else:
        return text
    for first, last in stretches:
        if closed := _closed(page, first, last, style.size):
            text = text[: first - start] + closed + text[last - start :]
            if len(closed) == len(text):
                break
    return text


def _closed(page: TextPage, start: int, stop: int, size: float) -> str | None:
    """None unless most letters are apart, and make words when they are closed up."""
    places = [place for place in range(start, stop) if page.text[place] != " "]
    gaps = {(one, other): _gap(page, one, other) for one, other in pairwise(places)}
    usual = median(gaps.values())
    if not _TRACKED * size < usual < size:
        return None
    inside = {place for (a, b), gap in gaps.items() if gap < usual + 0.17 * size for place in range(a + 1, b)}
    closed = "".join("\u200b" if place in inside else page.text[place] for place in range(start, stop))
    return closed if any(map(_is_word, _WORD.findall(closed.replace("\u200b", "")))) else None


def _gap(page: TextPage, one: int, other: int) -> float:
    return page.origin(other)[0] - page.origin(one)[0] - page.width(one)


def _is_word(letters: str) -> bool:
    """A row of variables or of answers, such as "a b c d", is none."""
    lower = letters.lower()
    is_cased_as_one = letters.isupper() or letters[1:].islower()
    is_varied = len(set(lower)) > 2 and not set(lower) <= set("abcdefxyz") and lower not in string.ascii_lowercase
    return is_cased_as_one and is_varied and bool(_VOWEL.search(lower))
