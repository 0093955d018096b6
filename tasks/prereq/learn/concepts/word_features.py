"""What a phrase's words say of it: how rare they are in everyday English, and what part of speech they act as."""

import numpy as np
from numpy.typing import NDArray
from wordfreq import get_frequency_dict

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.models import Columns
from prereq.learn.concepts.prose import Flags, shifted
from prereq.learn.concepts.vocabulary import Vocabulary
from prereq.text.scan import key

_RAREST = 1e-8
_ABSTRACT = ("ion", "ity", "ism", "ance", "ence", "ment", "sis", "ness", "ogy", "cy")
# Words for the parts of a book or a course.
_LAYOUT_WORDS = frozenset(
    key("""
    activity answer application basic chapter characteristic classification comparison concept conclusion definition
    discussion example exercise figure importance introduction key lecture lesson module note objective outline
    overview part practice problem question quiz recap reference remark review revision section summary terminology
    topic tutorial use week
    """)
)
_PARTS = {"noun": "NN NNS", "adjective": "JJ VBN", "verb": "VB VBZ VBD", "gerund": "VBG", "new": "unknown"}


def word_features(found: Candidates, known: Vocabulary) -> Columns:
    stems = found.prose.scan.stems
    start, end = found.start[found.bounds[:-1]], found.end[found.bounds[:-1]]
    words = _everyday(stems.vocabulary) | _in_volume(found)
    words["curriculum_head"] = np.array([known.heads[word] for word in stems.vocabulary])
    words["curriculum_modifier"] = np.array([known.modifiers[word] for word in stems.vocabulary])
    words["curriculum_word"] = np.array([(word,) in known.senses for word in stems.vocabulary])
    words["is_layout"] = np.array([word in _LAYOUT_WORDS for word in stems.vocabulary])
    words["special"] = np.log10(words["count"] / len(found.prose)) - words["frequency"]

    columns = {}
    for name, values in words.items():
        columns[f"first_{name}"] = np.where(end - start > 1, values[stems.numbers[start]], np.nan)
        columns[f"last_{name}"] = values[stems.numbers[end - 1]]
    for name, tags in _PARTS.items():
        is_part = found.prose.tagged(tags)
        columns[f"first_{name}"] = found.total(is_part[found.start]) / found.count
        columns[f"last_{name}"] = found.total(is_part[found.end - 1]) / found.count
    # Each candidate's words as a row, with its last word repeated to fill it.
    rows = np.minimum(start[:, None] + np.arange((end - start).max()), end[:, None] - 1)
    for name in ("frequency", "special", "count", "is_layout"):
        values = words[name][stems.numbers[rows]]
        columns |= {f"lowest_{name}": values.min(axis=1), f"highest_{name}": values.max(axis=1)}
    columns["has_stop_word"] = (~(found.prose.is_content | found.prose.is_slash)[rows]).any(axis=1)
    columns["has_of"] = found.prose.one_of("of")[rows].any(axis=1)
    columns["has_and"] = found.prose.one_of("and")[rows].any(axis=1)
    columns["has_possessive"] = found.prose.where(lambda token: "'" in token)[rows].any(axis=1)
    columns["has_hyphen"] = found.prose.scan.is_hyphenated[rows].any(axis=1)
    return columns


def _everyday(words: list[str]) -> Columns:
    """A thing that can be counted has a plural in everyday use."""
    frequencies = get_frequency_dict("en")

    def frequency(forms: list[str]) -> NDArray[np.float64]:
        return np.log10([frequencies.get(form, _RAREST) for form in forms])

    own = frequency(words)
    return {
        "frequency": own,
        "with_s": frequency([word[:-1] + "ies" if word.endswith("y") else word + "s" for word in words]) - own,
        "letters": np.array(list(map(len, words))),
        "abstract": np.array([word.endswith(_ABSTRACT) for word in words]),
    }


def _in_volume(found: Candidates) -> Columns:
    prose, stems = found.prose, found.prose.scan.stems
    count = np.bincount(stems.numbers)

    def share(flags: Flags) -> NDArray[np.float64]:
        return np.bincount(stems.numbers, flags) / (count + 1)

    defining = found.cues["defines"] | found.cues["emphasised"]
    is_longer = found.end - found.start > 1
    return {
        "count": count,
        "ends_phrase": share(~shifted(prose.is_content, -1)),
        "follows_article": share(shifted(prose.is_article, 1)),
        "takes_object": share(shifted(prose.is_article, -1)),
        "capitalised": share(prose.where(_is_titled, lower=False) & ~prose.starts_sentence & ~prose.in_title),
        "heads_definitions": np.bincount(stems.numbers[found.end[defining & is_longer] - 1], minlength=len(count)),
        "opens_definitions": np.bincount(stems.numbers[found.start[defining & is_longer]], minlength=len(count)),
    }


def _is_titled(token: str) -> bool:
    """As a person's name is, and "DNA" and "C++" are not."""
    return token[0].isupper() and token[1:2].islower() and "." not in token
