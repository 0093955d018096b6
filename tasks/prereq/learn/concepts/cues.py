"""Signs that a phrase is a term, and that this sentence defines it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.prose import STYLES, Flags, Places, Prose, shifted
from prereq.learn.concepts.token_cues import cues_after, cues_before, sentence_cues

_FEW_WORDS = 4  # that are no stop words
_DEFINING = "named named_later stated defined defined_as defined_as_kind defined_of is_defined conditional"
_INTRODUCING = "defines emphasised introduced renamed subject labelled abbreviated glossed complement quoted"


class Cues:
    """Each cue is worked out once for every token, so any number of phrases can then be looked up."""

    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self._before, self._after = cues_before(prose) | sentence_cues(prose), cues_after(prose)
        self._is_law = prose.one_of("law laws rule principle theorem lemma postulate hypothesis")

    def of(self, start: Places, end: Places) -> dict[str, Flags]:
        """The cues of each phrase, given by its first token and the one after its last."""
        last = end - 1
        cues = {name: flags[start] for name, flags in self._before.items()}
        cues |= {name: flags[last] for name, flags in self._after.items()}
        whole = cues["whole"] = cues["whole_left"] & cues["whole_right"]
        cues["is_law"] = _count(self._is_law, start, end) > 0
        says_what = cues["is_a"] | cues["defining_verb"] | cues["is_defined"]
        is_subject = cues["opens_sentence"] | cues["opens_clause"]
        is_equated = cues["before_defined_as"] & ~cues["in_qualifier"]
        is_equated |= cues["whole_right"] & cues["after_define"] & cues["as_later"]
        is_equated |= is_subject & cues["before_qualifier"] & cues["defined_as_later"]
        cues |= {
            "named": cues["after_called"] & (cues["whole_right"] | cues["defining_verb"]) & ~cues["goes_on"],
            "named_later": cues["after_naming"] & cues["ends_clause"],
            "defined_as": cues["whole_left"] & is_equated,
            "stated": cues["is_law"] & cues["whole"] & (cues["after_according"] | cues["before_states"]),
            "apposed": cues["after_pause"] & cues["ends_clause"],
            "introduced": cues["after_term"] & cues["whole_right"],
            "renamed": cues["after_or"] & cues["ends_clause"],
            "complement": cues["after_is"] & cues["ends_clause"],
            "conditional": (cues["after_is"] | cues["after_called"]) & cues["before_if"],
            "subject": cues["opens_sentence"] & (cues["before_is"] | cues["defining_verb"]),
            "defined": is_subject & says_what,
            "defined_in_general": is_subject & says_what & ~cues["after_the"],
            "defined_of": cues["opens_sentence"] & cues["before_qualifier"] & cues["defined_later"],
            "defined_as_kind": cues["opens_sentence"] & cues["before_those"],  # "Brittle materials are those that"
            "noun_phrase": ~(cues["after_noun"] | cues["after_adjective"] | cues["before_noun"]),
            "as_noun": whole
            & ~cues["before_bracket"]
            & (cues["after_a"] | cues["after_the"] | cues["after_preposition"] | cues["plural"]),
            "glossed": cues["whole_left"] & cues["before_gloss"],
            "labelled": cues["opens_sentence"] & cues["before_colon"],
            "quoted": cues["after_quote"] & cues["before_quote"],
            "bracketed": cues["after_bracket"] & cues["closes_bracket"],
            "abbreviated": cues["whole_left"] & cues["before_acronym"],
            "listed": cues["after_comma"] & cues["before_comma"],
            "in_title": cues["in_title"] & whole,
            "within_title": cues["in_title"],
            "is_title": cues["in_title"] & cues["opens_line"] & cues["ends_line"],
            "in_subheading": cues["in_subheading"] & whole,
            "is_line": ~cues["in_title"] & cues["opens_line"] & cues["ends_line"],
        }
        for style in STYLES:
            styled, (opens, closes) = self.prose.styled[style], self.styled_runs[style]
            cues[f"within_{style}"] = _count(styled, start, end) == end - start
            cues[style] = cues[f"within_{style}"] & opens[start] & closes[last] & self._stands_out(style)[start]
        cues["emphasised"] = np.logical_or.reduce([cues[style] for style in STYLES])
        cues["emphasised_line"] = cues["emphasised"] & cues["is_line"]
        for summary, names in {"defines": _DEFINING, "introduces": _INTRODUCING}.items():
            cues[summary] = np.logical_or.reduce([cues[name] for name in names.split()])
        return cues

    def emphasis_worth(self, cues: dict[str, Flags]) -> NDArray[np.float64]:
        """For each phrase, how far the book keeps its style for definitions. Many use italics for much else."""
        return np.max([cues[style] * self._worth[style] for style in STYLES], axis=0)

    @cached_property
    def styled_runs(self) -> dict[str, tuple[Flags, Flags]]:
        """The first and the last token of each run of words in one style, without an article before it."""
        prose, runs = self.prose, {}
        for style, styled in prose.styled.items():
            goes_on = styled & shifted(styled, 1) & ~prose.starts_paragraph
            article = styled & ~goes_on & prose.is_article & shifted(goes_on, -1)
            runs[style] = (styled & ~goes_on & ~article) | shifted(article, 1), styled & ~shifted(goes_on, -1)
        return runs

    @cached_property
    def _worth(self) -> dict[str, float]:
        worth = {}
        for style, (opens, closes) in self.styled_runs.items():
            is_wordy = self.prose.is_content[opens]
            defined = (
                self._before["after_called"][opens] | self._after["is_a"][closes] | self._after["before_if"][closes]
            )
            worth[style] = ((defined & is_wordy).sum() + 0.5) / (is_wordy.sum() + 5)
        return worth

    def _stands_out(self, style: str) -> Flags:
        """A style marks nothing in a sentence that is all set in it, as a caption or a theorem is."""
        prose = self.prose
        words, styled = (np.bincount(prose.sentence, prose.is_content & flags) for flags in (True, prose.styled[style]))
        return ((words < _FEW_WORDS) | (styled < 0.8 * words))[prose.sentence]


def _count(flags: Flags, start: Places, end: Places) -> NDArray[np.int64]:
    so_far = np.r_[0, flags.cumsum()]
    return so_far[end] - so_far[start]
