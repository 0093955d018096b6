"""What a phrase's words say of it: how rare they are in everyday English, and what part of speech they act as."""

import numpy as np
from numpy.typing import NDArray
from wordfreq import get_frequency_dict

from prereq.learn.concepts.candidates import Candidates
from prereq.learn.concepts.models import Columns
from prereq.learn.concepts.prose import Flags, shifted
from prereq.learn.concepts.vocabulary import Vocabulary

_RAREST = 1e-8
_ENDINGS = {
    "participle": ("ed",),
    "gerund": ("ing",),
    "adjective": ("al", "ic", "ive", "ous", "ble", "ar", "ful", "less", "est"),
    "abstract": ("ion", "ity", "ism", "ance", "ence", "ment", "sis", "ness", "ogy", "cy"),
    "agent": ("er", "or"),
}


def word_features(found: Candidates, known: Vocabulary) -> Columns:
    stems = found.prose.scan.stems
    start, end = found.start[found.bounds[:-1]], found.end[found.bounds[:-1]]
    words = _everyday(stems.vocabulary) | _in_volume(found)
    words["curriculum_head"] = np.array([known.heads[word] for word in stems.vocabulary])
    words["curriculum_modifier"] = np.array([known.modifiers[word] for word in stems.vocabulary])
    words["curriculum_word"] = np.array([(word,) in known.senses for word in stems.vocabulary])
    words["special"] = np.log10(words["count"] / len(found.prose)) - words["frequency"]

    columns = {}
    for name, values in words.items():
        columns[f"first_{name}"] = np.where(end - start > 1, values[stems.numbers[start]], np.nan)
        columns[f"last_{name}"] = values[stems.numbers[end - 1]]
    # Each candidate's words as a row, with its last word repeated to fill it.
    rows = np.minimum(start[:, None] + np.arange((end - start).max()), end[:, None] - 1)
    for name in ("frequency", "special", "count"):
        values = words[name][stems.numbers[rows]]
        columns |= {f"lowest_{name}": values.min(axis=1), f"highest_{name}": values.max(axis=1)}
    columns["has_stop_word"] = (~found.prose.is_content[rows]).any(axis=1)
    columns["has_of"] = found.prose.one_of("of")[rows].any(axis=1)
    columns["has_and"] = found.prose.one_of("and")[rows].any(axis=1)
    columns["has_possessive"] = found.prose.where(lambda token: "'" in token)[rows].any(axis=1)
    columns["has_hyphen"] = found.prose.scan.is_hyphenated[rows].any(axis=1)
    return columns


def _everyday(words: list[str]) -> Columns:
    """A verb has a form in -ed, a noun a plural, and an adjective a form in -ly."""
    frequencies = get_frequency_dict("en")

    def frequency(forms: list[str]) -> NDArray[np.float64]:
        return np.log10([frequencies.get(form, _RAREST) for form in forms])

    own = frequency(words)
    return {
        "frequency": own,
        "with_ed": frequency([word.removesuffix("e") + "ed" for word in words]) - own,
        "with_s": frequency([word[:-1] + "ies" if word.endswith("y") else word + "s" for word in words]) - own,
        "with_ly": frequency([word + "ly" for word in words]) - own,
        "letters": np.array(list(map(len, words))),
        **{name: np.array([word.endswith(endings) for word in words]) for name, endings in _ENDINGS.items()},
    }


def _in_volume(found: Candidates) -> Columns:
    prose, stems = found.prose, found.prose.scan.stems
    count = np.bincount(stems.numbers)

    def share(flags: Flags) -> NDArray[np.float64]:
        return np.bincount(stems.numbers, flags) / (count + 1)

    defining = found.strength >= 2
    is_longer = found.end - found.start > 1
    return {
        "count": count,
        "ends_phrase": share(~shifted(prose.is_content, -1)),
        "follows_article": share(shifted(prose.is_article, 1)),
        "takes_object": share(shifted(prose.is_article, -1)),
        "capitalised": share(prose.is_capitalised & ~prose.starts_sentence & ~prose.in_title),
        "heads_definitions": np.bincount(stems.numbers[found.end[defining & is_longer] - 1], minlength=len(count)),
        "opens_definitions": np.bincount(stems.numbers[found.start[defining & is_longer]], minlength=len(count)),
    }
