"""Finds a listed name from the way somebody typed it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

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
# Other punctuation counts: "C#" is not "C++".
INFLECTIONS: Rules = [
    ("([a-z])'", r"\1"),
    ("([a-z])-([a-z])", r"\1 \2"),
    ("([a-z][a-z])ies( |$)", r"\1y\2"),
    ("(ss|x|ch|sh)es( |$)", r"\1\2"),
    ("([a-z][a-z][a-rt-z])s( |$)", r"\1\2"),
]
_TRANSLATION = str.maketrans(CHARACTERS)


def _rewriter(rules: Rules) -> Callable[[str], str]:
    compiled = [(re.compile(pattern), replacement) for pattern, replacement in rules]

    def rewrite(text: str) -> str:
        for pattern, replacement in compiled:
            if pattern.search(text):  # far quicker than a `sub` that finds nothing
                text = pattern.sub(replacement, text)
        return text

    return rewrite


_tidy = _rewriter(TIDYING)
uninflect = _rewriter(INFLECTIONS)
"""A folded name without its English plurals, apostrophes and hyphens."""


def fold(text: str) -> str:
    """What is left of a name without its case, underscores and spacing."""
    return _tidy(unicodedata.normalize("NFC", text).lower().translate(_TRANSLATION))


class NameIndex:
    """Names as they are spelt in a list. Two of them may differ only in case, as "pH" and "PH" do."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._exact: dict[str, str] = {}
        self._folded: dict[str, list[str]] = defaultdict(list)
        self._aliases: dict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        composed = unicodedata.normalize("NFC", name)
        if composed not in self._exact:
            self._exact[composed] = name
            self._folded[fold(name)].append(name)

    def add_alias(self, alias: str, name: str) -> None:
        """Let `alias` find `name`, unless it is the name of something else."""
        if name not in (names := self._aliases[fold(alias)]):
            names.append(name)

    def matches(self, text: str) -> list[str]:
        """The names that fit best: an exact one, else those that fit when folded, else those with such an alias."""
        if (name := self._exact.get(unicodedata.normalize("NFC", text))) is not None:
            return [name]
        key = fold(text)
        return list(self._folded.get(key) or self._aliases.get(key) or [])

    def find(self, text: str) -> str | None:
        """The one name that `text` means, or None where it fits none or several."""
        names = self.matches(text)
        return names[0] if len(names) == 1 else None

    def nearest(self, text: str, n: int = 1) -> list[str]:
        """The `n` names most like `text`, best first."""
        from rapidfuzz import fuzz, process

        keys = process.extract(fold(text), list(self._folded), scorer=fuzz.WRatio, limit=n)
        names = self.matches(text) + [name for key, _, _ in keys for name in self._folded[key]]
        return list(dict.fromkeys(names))[:n]
