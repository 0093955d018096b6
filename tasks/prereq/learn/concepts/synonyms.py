"""Finds the candidates that are two names for one idea."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.prose import shifted
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.learn.curriculum.reference import Entry
from prereq.text.scan import Key
from prereq.text.stop_words import is_grammar

Pair = tuple[Key, Key]

_RELEVANT = 0.3  # of the coverage of the subject that is covered most
_LONGEST_ABBREVIATION = 7


def stated_synonyms(found: Candidates) -> Iterator[Pair]:
    """As in "electromotive force (emf)", "voltage, also called potential difference" and "speed, or rapidity,"."""
    prose, cues = found.prose, found.cues
    opening = prose.begins(", (")
    also = prose.begins("also sometimes often commonly", "called termed")
    also_known = prose.begins("also sometimes often commonly", "known", "as")
    is_also = prose.begins("is are") | opening
    # Each link is some tokens between the two names, and what it asks of the first name and of the second.
    is_defined, closes = found.strength >= 1.5, cues["ends_clause"] | cues["before_is"]
    anything = np.ones(len(found.start), bool)
    links = [
        (is_also & shifted(also, -1), 3, cues["opens_sentence"] | is_defined, anything),
        (is_also & shifted(also_known, -1), 4, cues["opens_sentence"] | is_defined, anything),
        (prose.begins(", (", "or", "simply just"), 3, anything, anything),
        (prose.begins("or", "simply"), 2, anything, anything),
        (prose.begins(", (", "or"), 2, (cues["opens_sentence"] | is_defined) & ~cues["after_comma"], closes),
    ]
    whole = np.flatnonzero(cues["whole"])
    # Of the phrases that start at one token the longest comes last, and so stays.
    starting = {found.start[use]: use for use in whole[np.argsort(found.end[whole], kind="stable")].tolist()}
    after = np.minimum(found.end, len(prose) - 1)
    for link, length, fits_first, fits_second in links:
        for first in np.flatnonzero(link[after] & fits_first & cues["whole"]):
            start = min(found.end[first] + length, len(prose) - 1)
            second = starting.get(start + prose.is_article[start])
            if second is not None and fits_second[second]:
                yield found.keys[found.candidate[first]], found.keys[found.candidate[second]]
    for first in np.flatnonzero(cues["before_bracket"]):
        second = starting.get(found.end[first] + 1)
        if second is not None and cues["closes_bracket"][second]:
            one, other = found.keys[found.candidate[first]], found.keys[found.candidate[second]]
            if abbreviates(one, other) or abbreviates(other, one):
                yield one, other


def known_synonyms(keys: list[Key], known: Vocabulary) -> Iterator[Pair]:
    """Names of one entry of the curriculum. A name with two senses in the subjects at hand joins neither."""
    coverage = known.coverage(keys)
    least = _RELEVANT * max(coverage.values(), default=0)
    names: dict[Entry, list[Key]] = defaultdict(list)
    for key in keys:
        senses = [entry for entry in known.senses.get(key, ()) if coverage[entry.subject] >= least]
        if len({entry.name for entry in senses}) == 1:
            names[senses[0]].append(key)
    return (pair for listed in names.values() for pair in combinations(listed, 2))


def abbreviates(short: Key, full: Key) -> bool:
    """Whether `short` is letters of `full` in order, with the initial of each main word among them."""
    if len(short) > 1 or not 1 < len(short[0]) <= _LONGEST_ABBREVIATION or short[0][0] != full[0][0]:
        return False
    initials = "".join(word[0] for word in full if not is_grammar(word))
    return len(full) > 1 and _is_within(initials, short[0]) and _is_within(short[0], "".join(full))


def _is_within(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
