"""The names in the reference curriculum, as a vocabulary of known concepts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from prereq.learn.curriculum.reference import Entry, entries
from prereq.text.mentions import Trie, unqualified
from prereq.text.scan import Key, key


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

    def coverage(self, used: Iterable[Key]) -> dict[str, float]:
        """The share of each subject that some material names. Phrases count, as single words have many senses."""
        found = {entry for spelling in used if len(spelling) > 1 for entry in self.senses.get(spelling, ())}
        counts = Counter(entry.subject for entry in found)
        return {subject: counts[subject] / size for subject, size in self._sizes.items()}


@cache
def vocabulary(enabled: bool) -> Vocabulary:
    return Vocabulary(entries() if enabled else ())


def name_key(name: str) -> Key:
    """As `key`, without a bracketed qualifier or an article."""
    stems = key(unqualified(name))
    return stems[1:] if len(stems) > 1 and stems[0] in ("the", "a", "an") and name.split()[0].isalpha() else stems
