"""Close up words whose letters the producer spaced out: "P o s i t i o n"."""

import re
import string
from itertools import pairwise

from prereq.ingest.textbooks.lines import median
from prereq.ingest.textbooks.pdf.textpage import TextPage

SPACED = re.compile(r" [^\W\d_] [^\W\d_] [^\W\d_]\b")
_RUN = re.compile(r"(?<!\S)(?:\S{1,3} +){3,}\S{1,3}(?!\S)")  # kerned letters stay together
_WORD = re.compile(r"[^\W\d_]{4,}")
_VOWEL = re.compile("[aeiouyà-ÿ\u0430-\u044f\u03ac-\u03ce]")


def closed_up(page: TextPage, start: int, stop: int, size: float) -> str:
    """`page.text[start:stop]` at the same length: each space inside a word becomes one of no width."""
    text = list(page.text[start:stop])
    for run in _RUN.finditer(page.text, start, stop):
        places = [place for place in range(*run.span()) if page.text[place] != " "]
        gaps = {(a, b): page.origin(b)[0] - page.origin(a)[0] - page.width(a) for a, b in pairwise(places) if b > a + 1}
        usual = median([*gaps.values(), 0])
        if usual > size or len(gaps) < 0.5 * (len(places) - 1):
            continue
        inside = {place for (a, b), gap in gaps.items() if gap < usual + 0.17 * size for place in range(a + 1, b)}
        closed = "".join("\u200b" if place in inside else page.text[place] for place in range(*run.span()))
        if any(map(_is_word, _WORD.findall(closed.replace("\u200b", "")))):
            text[run.start() - start : run.end() - start] = closed
    return "".join(text)


def _is_word(letters: str) -> bool:
    """A row of variables or of answers, such as "a b c d", is none."""
    lower = letters.lower()
    is_cased_as_one = letters.isupper() or letters[1:].islower()
    is_varied = len(set(lower)) > 2 and not set(lower) <= set("abcdefxyz") and lower not in string.ascii_lowercase
    return is_cased_as_one and is_varied and bool(_VOWEL.search(lower))
