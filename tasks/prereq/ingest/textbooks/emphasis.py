"""Find the words that a book sets in bold, in italics or in a font that it keeps for terms."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from prereq.ingest.textbooks.lines import Line, Style, is_wordless
from prereq.ingest.textbooks.pdf.glyphs import tidy
from prereq.ingest.textbooks.records import Emphasis

_SHORT_WORD = re.compile(r"\b[^\W\d_]{2}\b|^[A-Z](\+\+|#|/[A-Z])$")  # or a name such as "C++" or "I/O"
_MATHS = re.compile(r"math|symbol|^(cm|lm|r?[tp]x|newtx)(mi|sy|ex)|^ms[ab]m", re.IGNORECASE)
_EDGES = " ,.:;!?\"'\u2018\u2019\u201c\u201d-\u2013\u2014\xad\n"


class EmphasisStyles:
    def __init__(self, lines: Sequence[Line], body: Style) -> None:
        self._body = body
        # A font for terms is met inside sentences, where one for code or captions fills lines of its own.
        self._whole = Counter(line.style for line in lines if not line.spans or line.first == line.style == line.last)
        self._inline = Counter(span.style for line in lines if line.style == self._body for span in line.spans)
        self._name = cache(self._contrast)

    def find(self, lines: Sequence[Line], text: str, offsets: Sequence[int]) -> list[Emphasis]:
        """`text` is made of `lines`, which start at `offsets`. What runs over the end of a line is one stretch."""
        found: list[Emphasis] = []
        for line, start, stop in zip(lines, offsets, [*offsets[1:], len(text)], strict=False):
            if not line.spans and (line.style == self._body or line.style.is_code):
                continue
            around = self._body if line.style.bold or line.style.italic else line.style
            names = [self._name(style, around) for _, style in line.all_spans]
            if not any(names) or is_wordless(line.text):
                continue
            while not names[-1]:
                names.pop()
            for span, name in zip(line.all_spans, names, strict=False):
                piece = tidy(span.text).rstrip("-\xad")
                if not piece or (place := text.find(piece, start, stop)) < 0:
                    continue
                start = place + len(piece)
                if name and found and found[-1]["style"] == name and text[found[-1]["end"] : place] in ("", " ", "-"):
                    found[-1]["end"] = start
                elif name:
                    found.append({"start": place, "end": start, "style": name})
        return [each for each in found if trim(each, text)]

    def _contrast(self, style: Style, around: Style) -> str | None:
        if (style.is_code or _MATHS.search(style.font)) and style.font != self._body.font:
            return None
        if style.bold and not around.bold:
            return "bold"
        if style.italic and not around.italic:
            return "italic"
        differs = all((style.font, style.colour) != (other.font, other.colour) for other in (around, self._body))
        is_for_terms = self._inline[style] > self._whole[style] and style.size > 0.75 * around.size
        return "font" if differs and is_for_terms else None


def trim(stretch: Emphasis, text: str) -> bool:
    """Leave out the punctuation around it, and say whether it holds a word: a variable is not emphasised."""
    words = text[stretch["start"] : stretch["end"]]
    stretch["start"] += len(words) - len(words.lstrip(_EDGES))
    stretch["end"] -= len(words) - len(words.rstrip(_EDGES))
    return not is_wordless(words) or (stretch["style"] == "bold" and bool(_SHORT_WORD.search(words)))
