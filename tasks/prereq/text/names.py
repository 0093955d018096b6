"""Finds a listed name from the way somebody typed it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

# Soft hyphens and zero-width marks come along with pasted text, and word processors curl quotes.
_TYPOGRAPHY = str.maketrans(
    "_\u2018\u2019\u201c\u201d\u2010\u2013\u2014", " ''\"\"---", "\u00ad\u200b\u200e\u200f\ufeff"
)
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_FORMULA_GUARD = re.compile(r"^'(?=[=+\-@])")


def fold(text: str) -> str:
    """What is left of a name without its case, underscores and spacing."""
    plain = unicodedata.normalize("NFC", text).casefold().translate(_FULL_WIDTH).translate(_TYPOGRAPHY)
    return _FORMULA_GUARD.sub("", " ".join(plain.split()))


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
