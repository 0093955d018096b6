"""Finds items from part of a name, or a misspelt one. The explorer's `search.js` must give the same lists."""

import re
import unicodedata

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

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
        self._spellings = [(item, f" {' '.join(_words(name))} ") for item in ordered for name in names[item.id]]
        self._everything = "".join(spelling for _, spelling in self._spellings)
        self._vocabulary = list(set(self._everything.split()))

    def search(self, text: str) -> list[Item]:
        """The items with a name that has every word. Best are those that start with one, then with words that do."""
        if not (wanted := [self._forms(word) for word in _words(text)]):
            return []
        found = self._spellings
        for forms in wanted:
            found = [(item, spelling) for item, spelling in found if any(map(spelling.__contains__, forms))]

        def rank(entry: tuple[Item, str]) -> tuple[bool, str, bool]:
            item, spelling = entry
            is_inside = not all(any(f" {form.strip()}" in spelling for form in forms) for forms in wanted)
            return is_inside, item.level, not any(spelling.startswith(f" {form.strip()}") for form in wanted[0])

        return [item for item, _ in sorted(found, key=rank)]

    def _forms(self, word: str) -> list[str]:
        """The word and its singular, or where no name has either, the whole words that are a slip or two away."""
        forms = [word, uninflect(word)]
        if any(form in self._everything for form in forms):
            return forms
        slips = min(len(word) // _LETTERS_PER_SLIP, _MOST_SLIPS)
        return [
            f" {near} "
            for form in set(forms)
            for near, _, _ in process.extract(
                form, self._vocabulary, scorer=Levenshtein.distance, score_cutoff=slips, limit=None
            )
        ]
