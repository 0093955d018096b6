"""Rewrites printed text as the acoustic model would spell it if it were read aloud."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SIGNS = {"+": "plus", "=": "equals", "%": "percent", "\N{MULTIPLICATION SIGN}": "times"}

_SENTENCE_END = re.compile(r"[.!?;:](?:\s|$)|\n\s*\n|•")
_TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|\d+(?:,\d{3})*(?:\.\d+)?|[+=%\N{MULTIPLICATION SIGN}]")
_PROSE = 0.8  # the least share of letters in a sentence. Below it lie code, tables and formulas
_LONGEST_WORD = 30


def sentences(text: str, symbols: Collection[str]) -> Iterator[str]:
    """Lower-case words with single spaces. A word that the alphabet cannot spell breaks its sentence in two."""
    letters = frozenset(symbols)
    text = unicodedata.normalize("NFKC", text).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    for sentence in _SENTENCE_END.split(text):
        ink = "".join(sentence.split())
        if sum(map(str.isalpha, ink)) < _PROSE * len(ink):
            continue
        spoken = " ".join(_spoken(token, letters) or "\n" for token in _TOKEN.findall(sentence))
        yield from filter(None, map(str.strip, spoken.split("\n")))


@lru_cache(100_000)
def _spoken(token: str, letters: frozenset[str]) -> str | None:
    if len(token) > _LONGEST_WORD:
        return None
    if token[0].isdecimal():
        whole, _, fraction = token.replace(",", "").partition(".")
        token = " ".join([*_number(int(whole)), *["point"] * bool(fraction), *(_SMALL[int(d)] for d in fraction)])
    token = _SIGNS.get(token, token)
    # An accent goes only where the alphabet lacks it.
    word = "".join(char if char in letters else unicodedata.normalize("NFD", char)[0] for char in token)
    return word if letters.issuperset(word) else None


def _number(value: int) -> list[str]:
    for size, name in [(10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred")]:
        if value >= size:
            return [*_number(value // size), name, *(_number(value % size) if value % size else [])]
    if value < 20:
        return [_SMALL[value]]
    return [_TENS[value // 10 - 2], *([_SMALL[value % 10]] if value % 10 else [])]
