"""Finds the concepts that a question names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from prereq.serve.guide.records import Item
from prereq.serve.search.index import STEMS, WORDS
from prereq.serve.search.ranking import Word
from prereq.text.plurals import singular
from prereq.text.stop_words import is_grammar

_LONGEST = 8  # words of a name
_QUALIFIER = re.compile(r" \(.*\)$")  # "Work (physics)"
_CAPITALS = re.compile(r"\b([A-Z]{2,})s?\b")
_FEWEST_INITIALS = 3  # two fit too many names by chance


class Concepts:
    def __init__(self, items: Iterable[Item]) -> None:
        self._by_stems: dict[tuple[str, ...], list[tuple[Item, list[str]]]] = defaultdict(list)
        self._by_initials: dict[str, list[Item]] = defaultdict(list)
        for item in (item for item in items if item.level == "concept"):
            for name in (_QUALIFIER.sub("", name) for name in (item.title, *item.aliases)):
                self._by_stems[tuple(STEMS.analyze(name))].append((item, WORDS.analyze(name)))
            for words in [WORDS.analyze(_QUALIFIER.sub("", item.title))]:
                for initials in {"".join(w[0] for w in words), "".join(w[0] for w in words if not is_grammar(w))}:
                    self._by_initials[initials].append(item)

    def named_in(self, text: str, words: Sequence[Word]) -> list[Item]:
        """Those with long names first. "Kinetic energy" does not also name Energy."""
        capitals = {short.lower() for short in _CAPITALS.findall(text)}
        found, reached = [], 0
        for start in range(len(words)):
            for end in range(min(start + _LONGEST, len(words)), max(start, reached), -1):
                if items := self._called(words[start:end], capitals):
                    found += [(end - start, item) for item in items]
                    reached = end
                    break
        return list({item.id: item for _, item in sorted(found, key=lambda each: -each[0])}.values())

    def _called(self, words: Sequence[Word], capitals: set[str]) -> list[Item]:
        typed = words[0].typed
        if len(words) == 1 and (is_grammar(typed) or len(typed) == 1) and typed not in capitals:
            return []  # "it" is not IT
        # A stem is too loose by itself: "positive" and "position" share theirs.
        items = [
            item
            for item, spelt in self._by_stems.get(tuple(word.stem for word in words), [])
            if all(
                word.is_respelt or singular(word.typed) == singular(own) for word, own in zip(words, spelt, strict=True)
            )
        ]
        is_short_form = len(words) == 1 and len(typed) >= _FEWEST_INITIALS and typed in capitals
        return items or (self._by_initials.get(typed, []) if is_short_form else [])
