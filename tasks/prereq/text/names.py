"""Says when two spellings are one name, and which listed name fits a typed one best."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from prereq.text.plurals import PLURALS, singular

Rules = Sequence[tuple[str, str]]

# These tables are all there is to spelling. The SQL macros and the explorer's script are made from them, so each
# pattern must mean the same to Python, RE2 and JavaScript.
CHARACTERS = {
    # Soft hyphens and zero-width marks come along with pasted text, and word processors curl quotes.
    **dict.fromkeys("\u00ad\u0307\u200b\u200e\u200f\ufeff", ""),
    **dict.fromkeys("_\t\n\v\f\r\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
    **dict(zip("\u2018\u2019\u02bc\u201c\u201d\u2010\u2011\u2013\u2014", "'''\"\"----", strict=True)),
    **{chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)},  # full width
    # What lower case leaves different.
    **{letter: letter.casefold() for letter in "\u00b5\u00df\u03c2\ufb00\ufb01\ufb02\ufb03\ufb04"},
}
TIDYING: Rules = [("  +", " "), ("^ | $", ""), ("^'+([=+@-])", r"\1")]  # the last is a spreadsheet's formula guard
ACCENTS = {
    letter: parts[0]
    for letter in map(chr, [*range(0xC0, 0x250), *range(0x386, 0x3CF), *range(0x1E00, 0x1F00)])  # Latin and Greek
    if letter.islower() and len(parts := unicodedata.normalize("NFD", letter)) > 1
}
# Other punctuation counts: "C#" is not "C++".
_JOINS: Rules = [(r"\b's\b", ""), (r"\b'", ""), (r"\b-\b", " ")]
# A folded name has no underscore, so one after a word keeps the later rules off it.
INFLECTIONS: Rules = [
    *_JOINS,
    *((rf"\b({stem})(?:{plural})\b", rf"\1{ending}_") for stem, plural, ending in PLURALS),
    ("_", ""),
]
_TRANSLATION, _UNACCENTED = str.maketrans(CHARACTERS), str.maketrans(ACCENTS)
_WORD = re.compile(r"\w+", re.ASCII)


def _rewriter(rules: Rules) -> Callable[[str], str]:
    compiled = [(re.compile(pattern, re.ASCII), replacement) for pattern, replacement in rules]

    def rewrite(text: str) -> str:
        for pattern, replacement in compiled:
            if pattern.search(text):  # far quicker than a `sub` that finds nothing
                text = pattern.sub(replacement, text)
        return text

    return rewrite


_tidy, _unjoin = _rewriter(TIDYING), _rewriter(_JOINS)


def fold(text: str) -> str:
    """What is left of a name without its case, underscores and spacing."""
    return _tidy(unicodedata.normalize("NFC", text).lower().translate(_TRANSLATION))


def uninflect(folded: str) -> str:
    """A folded name without its accents, hyphens, apostrophes and English plurals, as `INFLECTIONS` would leave it."""
    return _WORD.sub(lambda word: singular(word[0]), _unjoin(folded.translate(_UNACCENTED)))


def match_key(name: str) -> str:
    """What all the spellings of a name share."""
    return uninflect(fold(name))


EXACT, FOLDED, UNINFLECTED = range(3)


class Fit(NamedTuple):
    """How well a spelling fits what was typed, the least being best. `find_items.sql` and `names.js` rank alike."""

    closeness: int
    is_alias: bool
    is_respelt: bool  # so that the alias "CO" beats the alias "Co"

    @classmethod
    def of(cls, typed: str, spelling: str, is_alias: bool) -> "Fit":
        """For two spellings with one `match_key`."""
        if unicodedata.normalize("NFC", typed) == unicodedata.normalize("NFC", spelling):
            return cls(FOLDED if is_alias else EXACT, is_alias, False)
        return cls(FOLDED if fold(typed) == fold(spelling) else UNINFLECTED, is_alias, True)


class NameIndex:
    """Names as they are spelt in a list. Two of them may differ only in case, as "pH" and "PH" do.

    With `key=match_key`, as for the names of items, plurals and the like are matched too.
    """

    def __init__(self, names: Iterable[str] = (), key: Callable[[str], str] = fold) -> None:
        self._key = key
        self._names: dict[str, str] = {}  # by their composed form
        self._spellings: dict[str, list[tuple[str, str, bool]]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if (composed := unicodedata.normalize("NFC", name)) not in self._names:
            self._names[composed] = name
            self._spellings[self._key(name)].append((name, name, False))

    def add_alias(self, alias: str, name: str) -> None:
        """Let `alias` find `name`, unless it is the name of something else."""
        self._spellings[self._key(alias)].append((name, alias, True))

    def matches(self, text: str) -> list[str]:
        """The names that fit best."""
        if name := self._names.get(text):
            return [name]
        alike = self._spellings.get(self._key(text), [])
        fits = [(Fit.of(text, spelling, is_alias), name) for name, spelling, is_alias in alike]
        best = min((fit for fit, _ in fits), default=None)
        return list(dict.fromkeys(name for fit, name in fits if fit == best))

    def find(self, text: str) -> str | None:
        """The one name that `text` means, or None where it fits none or several."""
        names = self.matches(text)
        return names[0] if len(names) == 1 else None

    def nearest(self, text: str, n: int = 1) -> list[str]:
        """The `n` names most like `text`, best first."""
        from rapidfuzz import fuzz, process

        listed = list(self._names.values())
        near = process.extract(text, listed, scorer=fuzz.WRatio, processor=fold, limit=n)
        return list(dict.fromkeys([*self.matches(text), *(name for name, _, _ in near)]))[:n]
