"""How much one concept draws on another, by each sign that the text gives. The row's concept draws on the column's."""

import re

import numpy as np
from scipy.sparse import csr_array

from prereq.learn.models.combined.books.text import Text
from prereq.learn.models.combined.matrices import marked, off_diagonal, scaled, shares
from prereq.learn.models.combined.wording import stems
from prereq.text.mentions import Names

_SENTENCE_END = re.compile(r"[.?!]\s|\n\n")
# All in characters. Captions may have no full stops, so a sentence is cut short.
_LONGEST_SENTENCE, _PARAGRAPH, _PAGE, _PHRASE = 400, 600, 3_000, 60
# The span around the start of a lesson, and the distance at which a mention counts half.
_NEAR_LESSON = {
    "in opening": ((0, 400), 150),
    "in explanation": ((0, 4_000), 800),
    "just before": ((-800, 0), 250),
    "pages before": ((-12_000, 0), 3_000),
}
_NEAR_FIRST_MENTIONS = {"before first mentions": ((-500, 0), 120), "after first mentions": ((1, 500), 120)}
_FIRST_MENTIONS = 4
# What stands between two mentions.
_JOINED_BY = {
    "and": re.compile(r"^\W*(,|and|or|versus|vs)\s+(the |an? )?$"),
    "is a": re.compile(r"^\s*,?\s*(which )?(is|are)\s+(\w+\s+){0,4}$"),
    "of": re.compile(r"^\s+(of|in|for|on|between)\s+(the |an? )?(\w+ )?$"),
    "called": re.compile(r"(called|known as|such as|including|termed|example)\W+(the |an? )?$"),
    "a space": re.compile(r"^\s$"),
}


def text_links(text: Text) -> dict[str, csr_array]:
    links = _near(text) | _in_lessons(text) | _together(text) | _joined(text) | _in_names(text)
    return {name: off_diagonal(csr_array(link, dtype=np.float32)) for name, link in links.items()}


def _near(text: Text) -> dict[str, csr_array]:
    ones, is_first = np.ones(len(text.lesson_start)), text.nth < _FIRST_MENTIONS
    links = {
        name: text.around(text.lesson_concept, text.lesson_start, *span, ones) for name, span in _NEAR_LESSON.items()
    }
    for name, span in _NEAR_FIRST_MENTIONS.items():
        links[name] = text.around(text.concept[is_first], text.start[is_first], *span, 1 / (1 + text.nth[is_first]))
    burst = text.landmarks["first burst"]
    return links | {"in first burst": text.around(np.arange(text.size), burst, (-_PAGE // 2, _PAGE // 2), 300, ones)}


def _in_lessons(text: Text) -> dict[str, csr_array]:
    resources, shape = text.subject.resources, (text.size, len(text.subject.resources))
    lessons = csr_array((np.ones(len(text.lesson_start)), (text.lesson_concept, text.lesson_section)), shape)
    described = text.finder.locate(text.definitions)
    return {
        "in lesson": lessons @ csr_array((np.ones(len(text.start)), (text.concept, text.section)), shape).T,
        "in lesson's title": lessons @ text.finder.count(resources.titles),
        "in lesson's headings": lessons @ text.finder.count([" . ".join(ranks[2:]) for ranks in resources.taxonomy]),
        "in definition": marked(np.column_stack(described[:2]), text.size, 1 / (1 + described.start / 200)),
    }


def _together(text: Text) -> dict[str, csr_array]:
    """The share of the row's sentences, paragraphs, pages and sections that name the column too."""
    ends = np.array([0, *(found.end() for found in _SENTENCE_END.finditer(text.whole))])
    opening = ends[np.searchsorted(ends, text.start, side="right") - 1]
    sentence = opening + (text.start - opening) // _LONGEST_SENTENCE
    windows = {"sentence": sentence, "paragraph": text.start // _PARAGRAPH, "page": text.start // _PAGE}
    within = {name: text.within(window) for name, window in windows.items()}
    sides = {name: (named, named) for name, named in within.items()}
    in_own_lesson = abs(text.start - text.taught_at[text.concept]) < _PAGE
    sides["lesson's sentence"] = text.within(sentence, in_own_lesson), within["sentence"]
    return {
        f"same {name}": scaled(csr_array(own.T @ other), 1 / (own.sum(axis=0) + 1))
        for name, (own, other) in sides.items()
    }


def _joined(text: Text) -> dict[str, csr_array]:
    gap = text.start[1:] - text.end[:-1]
    first = np.flatnonzero((gap >= 0) & (gap < _PHRASE))
    between = [text.whole[start:end].lower() for start, end in zip(text.end[first], text.start[first + 1], strict=True)]
    pairs = np.column_stack([text.concept[first], text.concept[first + 1]])
    return {
        f"joined by {name}": marked(
            pairs[np.array([bool(pattern.search(words)) for words in between], bool)], text.size
        )
        for name, pattern in _JOINED_BY.items()
    }


def _in_names(text: Text) -> dict[str, csr_array]:
    """ "Kinetic energy" draws on "Energy"."""
    titles, names = text.subject.concepts.titles, Names(text.spellings)
    words = stems(titles)
    rare = shares(scaled(words, columns=1 / np.sqrt(words.sum(axis=0).clip(min=1))))
    return {
        "in name": names.count(titles).sign(),
        "in aliases": names.count([" . ".join(each) for each in text.spellings]).sign(),
        "words in name": words @ rare.T,
    }
