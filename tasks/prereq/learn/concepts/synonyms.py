"""Finds the candidates that are two names for one idea."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.prose import Flags, shifted
from prereq.learn.concepts.vocabulary import Vocabulary, name_key
from prereq.learn.curriculum.reference import Entry
from prereq.text.acronyms import abbreviates, is_within
from prereq.text.lexicon import lexicon
from prereq.text.scan import Key
from prereq.text.stop_words import is_grammar

Pair = tuple[Key, Key]

_RELEVANT = 0.3  # of the coverage of the subject that is covered most
_MOSTLY = 0.7
_BESIDE = 10  # tokens between a name and its initials, at most


def find_synonyms(found: Candidates, known: Vocabulary, is_likely: Flags) -> list[Pair]:
    """The book has the last word: what it defines apart, or sets side by side, stays apart."""
    keys, contrasted = set(found.keys), _contrasted(found)
    # "Law of cosines" is "cosine law".
    inverted = [(key, (*key[2:], key[0])) for key in found.keys if key[1:2] == ("of",) and (*key[2:], key[0]) in keys]
    first_sentence = dict(zip(found.keys, found.prose.sentence[found.start[found.bounds[:-1]]], strict=True))
    defining = defaultdict(set)
    for use in np.flatnonzero(
        found.cues["named"] | (found.cues["defines"] & (found.cues["emphasised"] | ~found.cues["after_the"]))
    ):
        defining[found.keys[found.candidate[use]]].add(found.prose.sentence[found.start[use]])

    def are_defined_apart(one: Key, other: Key) -> bool:
        short, full = sorted((one, other), key=len)
        if set(short) <= set(full):
            # A name is shortened after it is given, but a kind comes after what it is a kind of.
            return min(defining[short], default=np.inf) < first_sentence[full]
        return bool(defining[one] and defining[other]) and not defining[one] & defining[other]

    number = {key: row for row, key in enumerate(found.keys)}

    def share_a_passage(one: Key, other: Key) -> bool:
        here, there = (found.prose.passage[found.start[found.uses(number[key])]] for key in (one, other))
        return np.isin(here, there).mean() > 0.5 or np.isin(there, here).mean() > 0.5

    # "Physical address" is "MAC address" only on networks, so a name with more senses needs the two side by side.
    listed = [
        (one, other)
        for one, other in _in_curriculum(found, known)
        if (known.senses[one] == known.senses[other] or share_a_passage(one, other))
        and not are_defined_apart(one, other)
    ]
    pairs = [*inverted, *_stated(found), *listed, *_eponyms(found, known), *_shortened(found, is_likely)]
    pairs += _fragments(found, is_likely)
    return [pair for pair in pairs if frozenset(pair) not in contrasted and not known.are_apart(*pair)]


def _fragments(found: Candidates, is_likely: Flags) -> Iterator[Pair]:
    """What is seldom said but as part of one longer name is short for it, as "exothermic" is."""
    count = {found.keys[row]: found.count[row] for row in np.flatnonzero(is_likely)}
    for key, uses in count.items():
        for part in {*(key[:cut] for cut in range(1, len(key))), *(key[cut:] for cut in range(1, len(key)))}:
            if uses > 1 and "/" not in key and part in count and uses >= _MOSTLY * count[part]:
                yield part, key


def _shortened(found: Candidates, is_likely: Flags) -> Iterator[Pair]:
    """Short forms with no brackets, as in speech: initials beside the name, or a word such as "syscall"."""
    phrases = defaultdict(list)
    for row in np.flatnonzero(is_likely).tolist():
        if len(key := found.keys[row]) > 1:
            phrases["".join(word[0] for word in key if not is_grammar(word))].append(row)
            for cut in range(3, len(key[0]) * (len(key) == 2)):
                phrases[key[0][:cut] + key[1]].append(row)
    for row, (short, *more) in enumerate(found.keys):
        for full in phrases.get(short, ()) if not more and short not in lexicon() else ():
            here, there = (found.start[found.uses(each)] for each in (row, full))
            is_beside = (there.searchsorted(here + _BESIDE) > there.searchsorted(here - _BESIDE)).any()
            if short.endswith(found.keys[full][-1]) or (is_beside and len(short) > 2):
                yield found.keys[row], found.keys[full]


def _stated(found: Candidates) -> Iterator[Pair]:
    """As in "electromotive force (emf)", "voltage, also called potential difference" and "speed, or rapidity,"."""
    prose, cues = found.prose, found.cues
    # Each link is some tokens between the two names, and what it asks of the first name and of the second.
    is_defined, closes = (
        cues["defines"] | cues["emphasised"] | cues["introduced"],
        cues["ends_clause"] | cues["before_is"],
    )
    is_topic, also = cues["opens_sentence"] | is_defined, ("is are , (", "also sometimes often commonly")
    anything = np.ones(len(found.start), bool)
    links = [
        ((*also, "called termed"), is_topic, anything),
        ((*also, "known", "as"), is_topic, anything),
        ((*also, "referred", "to", "as"), is_topic, anything),
        ((", (", "or", "simply just"), anything, anything),
        (("or", "simply"), anything, anything),
        ((", (", "or"), is_topic & ~cues["after_comma"], closes),
    ]
    starting = _longest_at(found, np.flatnonzero(cues["whole"]))
    after = np.minimum(found.end, len(prose) - 1)
    for link, fits_first, fits_second in links:
        for first in np.flatnonzero(prose.begins(*link)[after] & fits_first & cues["whole"]):
            start = min(found.end[first] + len(link), len(prose) - 1)
            second = starting.get(start + prose.is_article[start])
            if second is not None and fits_second[second]:
                yield found.keys[found.candidate[first]], found.keys[found.candidate[second]]
    for first in np.flatnonzero(cues["before_bracket"]):
        second = starting.get(found.end[first] + 1)
        if second is not None and cues["closes_bracket"][second]:
            one, other = found.keys[found.candidate[first]], found.keys[found.candidate[second]]
            # "... is called alternating voltage (ac voltage)"
            is_reworded = cues["named"][first] and len(one) == len(other) > 1 and one[1:] == other[1:]
            if is_reworded or abbreviates(one, other) or abbreviates(other, one):
                yield one, other


def _in_curriculum(found: Candidates, known: Vocabulary) -> Iterator[Pair]:
    """Names whose likeliest sense here is one entry of the curriculum."""
    coverage = known.coverage(found.keys)
    least = _RELEVANT * max(coverage.values(), default=0)
    names: dict[Entry, list[Key]] = defaultdict(list)
    for key in found.keys:
        entry = max(known.senses.get(key, ()), key=lambda entry: coverage[entry.subject], default=None)
        if entry and coverage[entry.subject] >= least and _is_one_idea(entry) and "and" not in key:
            names[entry].append(key)
    return (pair for listed in names.values() for pair in combinations(listed, 2))


def _eponyms(found: Candidates, known: Vocabulary) -> Iterator[Pair]:
    """The name "Faraday's law" is short for "Faraday's law of induction", if that is his only law, or the usual one."""
    is_owned = found.prose.where(lambda token: "'" in token)[found.start]
    fuller = defaultdict(list)
    for key, owned in zip(found.keys, found.total(is_owned & found.cues["whole_right"]), strict=True):
        if owned and key[2:3] == ("of",):
            fuller[key[:2]].append(key)
    for short, keys in fuller.items():
        topics = {key[-1] for key in keys}
        yield from (
            pair for pair in combinations(keys, 2) if pair[0][-1] == pair[1][-1] and is_within(*sorted(pair, key=len))
        )
        usual = {name_key(name)[-1] for entry in known.senses.get(short, ()) for name in (entry.name, *entry.aliases)}
        if len(meant := topics & usual if usual else topics) == 1:
            yield from ((short, key) for key in keys if key[-1] in meant)


def _is_one_idea(entry: Entry) -> bool:
    """The aliases of "Numerator and denominator" are its parts, and "x-intercept" and "y-intercept" are two kinds."""
    name = name_key(entry.name)
    kinds = [alias for alias in map(name_key, entry.aliases) if len(alias) > len(name) and alias[-len(name) :] == name]
    return "and" not in name and len(kinds) < 2


def _contrasted(found: Candidates) -> set[frozenset[Key]]:
    """An author who writes "mass and weight" means two things."""
    whole = np.flatnonzero(found.cues["whole"])
    starting = _longest_at(found, whole)
    firsts = whole[shifted(found.prose.one_of("and"), -1)[found.end[whole] - 1]]
    pairs = ((first, starting.get(found.end[first] + 1)) for first in firsts)
    return {frozenset(found.keys[c] for c in found.candidate[list(pair)]) for pair in pairs if pair[1] is not None}


def _longest_at(found: Candidates, uses: NDArray[np.int64]) -> dict[int, int]:
    """The longest of some uses that starts at each token."""
    uses = uses[np.argsort(found.end[uses], kind="stable")]
    return dict(zip(found.start[uses].tolist(), uses.tolist(), strict=True))
