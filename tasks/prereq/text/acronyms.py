"""Tells acronyms and symbols from the words that are spelt like them, and one meaning of an acronym from another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from prereq.text.lexicon import lexicon
from prereq.text.scan import Key, Scan, key, split
from prereq.text.stop_words import is_grammar

Places = NDArray[np.int64]

_LONGEST = 7  # letters of an abbreviation
_FEWEST_CAPITALISED = 0.01  # of the words of a text that has case. Automatic captions have a stray "I" at most
_ENDING = re.compile(r"(?<=[A-Z])s$|['\u2019]s?$")


class Acronyms:
    """Checks matches that were found without regard to case. `names` are pairs of an item and one of its spellings."""

    def __init__(self, names: Sequence[tuple[int, str]]) -> None:
        self._item, self._keys = np.array([item for item, _ in names], np.int64), [key(name) for _, name in names]
        tokens = [[_ENDING.sub("", token) for token in split(name)] for _, name in names]
        self._cases: dict[str, set[str]] = defaultdict(set)
        for token in (listed[0] for listed in tokens if len(listed) == 1):
            self._cases[token.lower()].add(token)
        is_all_capitals = all(name.isupper() for _, name in names) and any(len(name) > _LONGEST for _, name in names)
        # For each spelling, the tokens whose case counts, with their places in it.
        self._cased = {
            spelling: cased
            for spelling, listed in enumerate(tokens)
            if not is_all_capitals and (cased := self._cased_tokens(listed))
        }
        full: dict[int, list[int]] = defaultdict(list)
        for spelling, item in enumerate(self._item.tolist()):
            full[item].append(spelling)
        # For each acronym, its spellings, each with the spellings that it is short for.
        self._meanings: dict[Key, dict[int, list[int]]] = defaultdict(dict)
        for spelling, short in enumerate(self._keys):
            if longer := [other for other in full[self._item[spelling]] if abbreviates(short, self._keys[other])]:
                self._meanings[short][spelling] = longer

    def has_right_case(self, scan: Scan, text: Places, spelling: Places, start: Places) -> NDArray[np.bool_]:
        """ "Bile aids digestion" does not name AIDS, unless the whole text is without case, as a transcript may be."""
        is_right = np.ones(len(start), bool)
        if not len(checked := np.flatnonzero(np.isin(spelling, list(self._cased)))):
            return is_right
        words, numbers, has_case = scan.written.vocabulary, scan.written.numbers, _has_case(scan)
        for at in checked.tolist():
            for place, wanted in self._cased[spelling[at]]:
                token = start[at] + place
                written, lower = _ENDING.sub("", words[numbers[token]]), wanted.lower()
                if is_grammar(lower) or len(lower) == 1:
                    opens_sentence = scan.starts_line[token] or words[numbers[token - 1]] in ".?!"
                    is_everyday = opens_sentence and is_grammar(lower) and written.istitle()  # "No one", "A ball"
                    is_in_phrase = len(self._keys[spelling[at]]) > 1
                    is_right[at] &= (written == wanted and not is_everyday) or (is_in_phrase and not has_case[text[at]])
                elif written != wanted and has_case[text[at]]:
                    is_alone = len(self._cases[lower]) == 1
                    is_right[at] &= is_alone and (wanted.islower() or (written == lower and lower not in lexicon()))
        return is_right

    def has_right_meaning(self, scan: Scan, spelling: Places, start: Places, end: Places) -> NDArray[np.bool_]:
        """An acronym means what was last spelt out, whether or not that is an item. Matches come in order of place."""
        is_right = np.ones(len(start), bool)
        for short, meanings in self._meanings.items():
            if not len(uses := np.flatnonzero(np.isin(spelling, list(meanings)))):
                continue
            item = dict.fromkeys(_spelt_out(scan, short, start[uses]), -1)
            for each, longer in meanings.items():
                item |= dict.fromkeys(end[np.isin(spelling, longer)].tolist(), self._item[each])
            if item:
                places, items = np.array(sorted(item.items())).T
                last = (places.searchsorted(start[uses], side="right") - 1).clip(min=0)
                is_right[uses] = items[last] == self._item[spelling[uses]]
        return is_right

    def _cased_tokens(self, tokens: list[str]) -> list[tuple[int, str]]:
        if len(tokens) > 1:  # "Vitamin A" and "OR gate", but not "A priori"
            return [
                (at, t) for at, t in enumerate(tokens) if t.isupper() and is_grammar(t.lower()) and (at or t != "A")
            ]
        is_short = len(token := tokens[0]) <= 2 and not token.islower()
        is_symbol = (
            is_short or token[1:] != token[1:].lower() or (len(token) <= 3 and len(self._cases[token.lower()]) > 1)
        )
        return [(0, token)] if is_symbol else []


def abbreviates(short: Key, full: Key) -> bool:
    """Whether `short` is letters of `full` in order, with the initial of each main word among them."""
    if len(short) != 1 or not 1 < len(short[0]) <= _LONGEST or not full or short[0][0] != full[0][0]:
        return False
    if len(short[0]) > 2 and full[0].startswith(short[0]):  # "str" is short for "string", not for "string table"
        return False
    initials = "".join(word[0] for word in full if not is_grammar(word))
    return len(initials) > 1 and is_within(initials, short[0]) and is_within(short[0], "".join(full))


def is_within(parts: Sequence[str], whole: Sequence[str]) -> bool:
    """Whether these letters or words all come in `whole`, in order."""
    rest = iter(whole)
    return all(part in rest for part in parts)


def _spelt_out(scan: Scan, short: Key, uses: Places) -> Iterator[int]:
    """The opening bracket of each use such as "message authentication code (MAC)"."""
    words, numbers = scan.stems.vocabulary, scan.stems.numbers
    for bracket in (uses - 1).tolist():
        if words[numbers[bracket]] == "(":
            before = [words[number] for number in numbers[max(bracket - len(short[0]), 0) : bracket]]
            if "".join(word[0] for word in before) == short[0]:
                yield bracket


def _has_case(scan: Scan) -> NDArray[np.bool_]:
    """For each text. One that is all in capitals has none."""
    written = scan.written
    is_mixed = np.array(
        [word[0].isupper() and word != "I" and not word.startswith("I'") for word in written.vocabulary]
    )
    is_lower = np.array([word != word.upper() for word in written.vocabulary])
    capitalised, lower = (np.bincount(written.rows(), flags[written.numbers]) for flags in (is_mixed, is_lower))
    return (capitalised > _FEWEST_CAPITALISED * lower) & (lower > 0)
