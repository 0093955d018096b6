"""Notice material that is not in English."""

import re
from collections import Counter
from collections.abc import Iterable

ADVICE = (
    "The models that find concepts and their order are made for English, so most concepts will be missed, and lessons "
    "and paths will be worse. It helps to let a language model find them (`prereq ask`), to list them in "
    "concepts.csv, and to set `embedding.model` to a multilingual one, such as "
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2."
)

_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = {"the", "of", "and", "that", "with", "this", "are", "which", "from", "it", "you", "be", "by", "can", "to"}
# Those in the Latin alphabet. English is among them, for slides and code that have few of its short words.
_LANGUAGES = ("en", "es", "fr", "de", "pt", "it", "nl", "pl", "tr", "id", "ro", "cs", "sv", "fi", "hu", "vi")
_FEWEST_WORDS = 40
_SAMPLE = 400  # characters of each text, so that a preface in another language does not decide


def is_english(texts: Iterable[str]) -> bool:
    """True too where there is not enough to tell."""
    texts = list(texts)
    length = max(_SAMPLE, 20_000 // (len(texts) or 1))
    words = Counter(word for text in texts[:: len(texts) // 500 + 1] for word in _WORD.findall(text[:length].lower()))
    total = words.total()
    if sum(words[word] for word in _ENGLISH) > 0.08 * total:
        return True
    letters = sum(len(word) * count for word, count in words.items())
    other_script = sum(len(word) * count for word, count in words.items() if word[0] > "\u024f" and len(word) > 1)
    if other_script > max(0.3 * letters, 2 * _FEWEST_WORDS):
        return False
    if total < _FEWEST_WORDS:
        return True
    from wordfreq import top_n_list  # slow to import

    common = {code: [word for word in top_n_list(code, 60, "small") if len(word) > 1] for code in _LANGUAGES}
    hits = {code: sum(words[word] for word in listed) for code, listed in common.items()}
    best = max(hits, key=hits.__getitem__)
    return best == "en" or hits[best] < 0.08 * total
