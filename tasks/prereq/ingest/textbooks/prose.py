"""Join lines into text, using the book's own words to settle what the page leaves open."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

from prereq.ingest.textbooks.lines import DROP_CAP, UNMAPPED, Line

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_GLYPH = re.compile(f"{UNMAPPED}(.)")
_AROUND_GLYPH = re.compile(rf"([^\W\d_]{{0,30}}){UNMAPPED}(.)([^\W\d_]*)")
_AFTER_DROP_CAP = re.compile(rf"(.){DROP_CAP}([^\W\d_]*)")
_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl", "ti", "tt", "ft", "Th")
UNSPACED = re.compile("[\u0e00-\u0eff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")  # scripts with no space between words
_LEADER = re.compile(r" \. \. \. \.(?: \.)+ ?")


class Prose:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._words: Counter[str] = Counter()
        for token, count in Counter(" ".join([line.text for line in lines]).lower().split()).items():
            if UNMAPPED not in token:
                for word in (token,) if token.isalpha() else _WORD.findall(token):
                    self._words[word] += count

    def mend(self, lines: Sequence[Line]) -> None:
        """Resolve drop caps, and read each unnamed glyph as the ligature that makes known words of it, if one does."""
        marked = [line for line in lines if UNMAPPED in line.text or DROP_CAP in line.text]
        votes: dict[str, Counter[str]] = defaultdict(Counter)
        for before, glyph, after in {around for line in marked for around in _AROUND_GLYPH.findall(line.text)}:
            if len(before + after) >= 2:
                for filling in ("", *_LIGATURES):
                    votes[glyph][filling] += (before + filling + after).lower() in self._words
        meanings = {glyph: max(count, key=count.__getitem__) for glyph, count in votes.items()}

        def meaning(found: re.Match[str]) -> str:
            return meanings.get(found[1], "")

        for line in marked:
            text = _GLYPH.sub(meaning, line.text)
            line.text = " ".join(_AFTER_DROP_CAP.sub(self._drop_cap, text).split())
            line.spans = tuple(span._replace(text=_GLYPH.sub(meaning, span.text)) for span in line.spans)

    def join(self, first: str, second: str) -> str:
        """Two lines as one."""
        if first.endswith("\xad"):
            return first[:-1] + second
        if first.endswith(("-", "\u2010")) and first[-2:-1].isalpha():
            head, tail = _WORD.findall(first[-40:].lower())[-1:], _WORD.match(second.lower())
            keeps_hyphen = not (head and tail) or self._is_compound(head[0], tail[0], second)
            return (first if keeps_hyphen else first[:-1]) + second
        is_unspaced = not second.isascii() and UNSPACED.match(first[-1]) and UNSPACED.match(second)
        return first + second if is_unspaced else f"{first} {second}"

    def write(self, paragraphs: Sequence[Sequence[Line]]) -> tuple[str, list[int]]:
        """A line of text for each paragraph, and where in the whole each of their lines starts."""
        pieces: list[str] = []
        for paragraph in paragraphs:
            for index, line in enumerate(paragraph):
                text = _LEADER.sub(" ", line.text) if " . . ." in line.text else line.text
                if index:
                    pieces[-1] = self.join(pieces[-1], text).removesuffix(text)
                elif pieces:
                    pieces[-1] = pieces[-1].rstrip("\xad") + "\n"
                pieces.append(text)
        return "".join(pieces).rstrip("\xad"), [0, *accumulate(map(len, pieces))][:-1]

    def _is_compound(self, head: str, tail: str, second: str) -> bool:
        """Whether the hyphen at the end of a line belongs to the word."""
        with_hyphen, without = self._words[f"{head}-{tail}"], self._words[head + tail]
        if with_hyphen or without:
            return with_hyphen > without
        # Each half was counted once where it stands, so a word of its own has been seen more often than that.
        are_words = min(len(head), len(tail)) > 3 and self._words[head] > 2 and self._words[tail] > 2
        return are_words or (second[0].isupper() and not second[:2].isupper())

    def _drop_cap(self, found: re.Match[str]) -> str:
        capital, rest = found.groups()
        # Each half was counted once where it stands.
        are_words = self._words[capital.lower()] > 1 and self._words[rest.lower()] > 1
        is_word = are_words and not self._words[(capital + rest).lower()]
        return f"{capital} {rest}" if is_word else capital + rest
