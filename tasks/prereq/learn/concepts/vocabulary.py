"""The names in the reference curriculum, as a vocabulary of known concepts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.models import Columns
from prereq.learn.curriculum.reference import Entry, direct_edges, entries
from prereq.text.mentions import Trie, unqualified
from prereq.text.scan import Key, key

_FEATURES = "name senses relevance total_relevance stages_below dependents share_of_needs share_of_dependents".split()  # noqa: SIM905


class Vocabulary:
    def __init__(self, listed: Sequence[Entry]) -> None:
        self.senses: dict[Key, list[Entry]] = {}
        self.spellings: dict[Key, str] = {}
        for entry in listed:
            for spelling, name in {name_key(name): name for name in [*entry.aliases, entry.name]}.items():
                self.senses.setdefault(spelling, []).append(entry)
                self.spellings.setdefault(spelling, unqualified(name))
        self.names = {name_key(entry.name) for entry in listed}
        self.trie = Trie(enumerate(self.senses), len(self.senses))
        phrases = [spelling for spelling in self.senses if len(spelling) > 1]
        self.heads = Counter(phrase[-1] for phrase in phrases)
        self.modifiers = Counter(word for phrase in phrases for word in phrase[:-1])
        self._sizes = Counter(entry.subject for entry in listed)
        self._needs: dict[Entry, list[Entry]] = defaultdict(list)
        self._needed_by: dict[Entry, list[Entry]] = defaultdict(list)
        for prerequisite, dependent in direct_edges(tuple(listed)):
            self._needs[listed[dependent]].append(listed[prerequisite])
            self._needed_by[listed[prerequisite]].append(listed[dependent])

    def coverage(self, used: Iterable[Key]) -> dict[str, float]:
        """The share of each subject that some material names. Phrases count, as single words have many senses."""
        found = {entry for spelling in used if len(spelling) > 1 for entry in self.senses.get(spelling, ())}
        counts = Counter(entry.subject for entry in found)
        return {subject: counts[subject] / size for subject, size in self._sizes.items()}

    def are_apart(self, one: Key, other: Key) -> bool:
        """Whether some subject lists them as two concepts."""
        first, second = ({entry.subject: entry for entry in self.senses.get(spelling, ())} for spelling in (one, other))
        return any(first[subject] != second[subject] for subject in first.keys() & second.keys())

    def features(self, keys: Sequence[Key], uses: NDArray[np.float64]) -> Columns:
        """How well each phrase's likeliest sense fits the material. What lies far below its level is assumed."""
        coverage = self.coverage(keys)
        best = max([*coverage.values(), 0.01])
        named = {
            entry
            for spelling, count in zip(keys, uses, strict=True)
            if count
            for entry in self.senses.get(spelling, ())
        }
        stages = [entry.stage for entry in named if coverage[entry.subject] >= best / 2]
        level, rows = np.mean(stages or [0]), np.full((len(keys), len(_FEATURES)), -1.0)
        for row, spelling in enumerate(keys):
            if senses := self.senses.get(spelling):
                entry = max(senses, key=lambda entry: coverage[entry.subject])
                needs, needed_by = (
                    [other in named for other in links[entry]] for links in (self._needs, self._needed_by)
                )
                fit = [coverage[sense.subject] / best for sense in senses]
                rows[row] = (
                    *(spelling in self.names, len(senses), max(fit), sum(fit), max(level - entry.stage, 0)),
                    *(
                        sum(needed_by),
                        (sum(needs) + 0.5) / (len(needs) + 1),
                        (sum(needed_by) + 0.5) / (len(needed_by) + 1),
                    ),
                )
        # Being unknown says little in a subject that the curriculum does not cover.
        columns = dict(zip(_FEATURES, rows.T, strict=True)) | {"coverage": np.full(len(keys), round(best * 4))}
        return {f"curriculum_{name}": values for name, values in columns.items()}


@cache
def vocabulary(enabled: bool) -> Vocabulary:
    return Vocabulary(entries() if enabled else ())


def name_key(name: str) -> Key:
    """As `key`, without a bracketed qualifier or an article."""
    stems = key(unqualified(name))
    return stems[1:] if len(stems) > 1 and stems[0] in ("the", "a", "an") and name.split()[0].isalpha() else stems
