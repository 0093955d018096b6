"""Finds items from part of a name, or a misspelt one. The explorer's `search.js` must give the same lists."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from prereq.serve.guide.records import Item
from prereq.text.names import fold, uninflect

_ACCENTS = re.compile("[\u0300-\u036f]")
_BETWEEN_WORDS = re.compile("[ (),.:;/\"'-]+")
_LETTERS_PER_SLIP, _MOST_SLIPS = 4, 2


def _words(text: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFD", fold(text)))
    return [word for word in _BETWEEN_WORDS.split(plain) if word]


class SearchIndex:
    def __init__(self, names: dict[str, list[str]], items: dict[str, Item]) -> None:
        # Between equals, concepts go first, then short titles.
        ordered = sorted(items.values(), key=lambda item: (item.level, len(item.title)))
        spellings = [(item, _words(name)) for item in ordered for name in names[item.id]]
        self._items = [item for item, _ in spellings]
        self._concepts = {number for number, item in enumerate(self._items) if item.level == "concept"}
        # For each word, the numbers of the spellings that have it, and of those that open with it.
        self._having, self._opening = defaultdict(list), defaultdict(list)
        for number, (_, words) in enumerate(spellings):
            for word in words:
                self._having[word].append(number)
            if words:
                self._opening[words[0]].append(number)

    def search(self, text: str) -> list[Item]:
        """The items with a name that has every word. Best are those that start with one, then with words that do."""
        wanted, found = _words(text), set[int]()
        starting = {}
        for word in sorted(set(wanted), key=len, reverse=True):  # a long word ends a hopeless search soonest
            containing, starting[word] = self._fitting(word)
            having = _spellings(self._having, containing)
            if not (found := found & having if len(starting) > 1 else having):
                break
        if not found:
            return []
        at_starts = found.intersection(*(_spellings(self._having, words) for words in starting.values()))
        opening = _spellings(self._opening, starting[wanted[0]])
        tiers = [found]
        for better in (at_starts, self._concepts, opening):
            tiers = [part for tier in tiers for part in (tier & better, tier - better)]
        return [self._items[number] for tier in tiers for number in sorted(tier)]

    def _fitting(self, word: str) -> tuple[list[str], list[str]]:
        """The words that hold it or its singular, and those that start so. Failing any, those a slip or two away."""
        forms = tuple({word, uninflect(word)})
        if containing := [each for form in forms for each in self._having if form in each]:
            return containing, [each for each in containing if each.startswith(forms)]
        slips = min(len(word) // _LETTERS_PER_SLIP, _MOST_SLIPS)
        near = [
            each
            for form in forms
            for each, _, _ in process.extract(
                form, list(self._having), scorer=OSA.distance, score_cutoff=slips, limit=None
            )
        ]
        return near, near


def _spellings(index: dict[str, list[int]], words: Iterable[str]) -> set[int]:
    return set[int]().union(*(index.get(word, ()) for word in words))
