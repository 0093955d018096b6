"""How often each resource names each concept."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

QUERY = "select resource_id, concept_id, mentions from coverings where collection = $1 and mentions > 0"


class Mentions:
    def __init__(self, rows: Iterable[tuple[str, str, int]]) -> None:
        self._counts: dict[str, dict[str, int]] = defaultdict(dict)
        for resource, concept, count in rows:
            self._counts[resource][concept] = count
        self._spread = Counter(concept for counts in self._counts.values() for concept in counts)

    def within(self, resources: Iterable[str], redirects: dict[str, str]) -> Counter[str]:
        """A concept that has been merged since the release counts for the one that it went into."""
        total: Counter[str] = Counter()
        for resource in resources:
            for concept, count in self._counts.get(resource, {}).items():
                total[redirects.get(concept, concept)] += count
        return total

    def rarity(self, concept: str) -> float:
        """A concept that every resource names says little about any one."""
        return math.log(1 + max(len(self._counts), 1) / max(self._spread[concept], 1))
