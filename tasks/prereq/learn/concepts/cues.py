"""What a reader sees round a phrase: signs that it is a term, and that this sentence defines it."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.prose import STYLES, Flags, Places, Prose, shifted
from prereq.text.plurals import singular

_BE = "is are"
_QUOTES = "\" ' \u201c \u201d \u2018 \u2019"
_PREPOSITIONS = "of in on by for with from at between into through about"
_BEFORE_VERBS = "to can will may must should would could not we you they it which that"
_DEFINING_VERBS = """
    refers refer means states says describes measures consists occurs occur happens represents involves denotes
    specifies holds
"""
_LONGEST_ASIDE = 6  # tokens in brackets, as in "Electromotive force (emf) is"
_SHORT_LINE = 9
_LONGEST_SUBJECT = 12  # as in "The density of a liquid or a gas is the"
_EXAMPLE_LABELS = "example activity solution exercise problem strategy"
_EXAMPLE_LENGTH = 150


class Cues:
    """Each cue is worked out once for every token, so any number of phrases can then be looked up."""

    def __init__(self, prose: Prose) -> None:
        self.prose = prose

    def of(self, start: Places, end: Places) -> dict[str, Flags]:
        """The cues of each phrase, given by its first token and the one after its last."""
        last = end - 1
        cues = {name: flags[start] for name, flags in self.before.items()}
        cues |= {name: flags[last] for name, flags in self.after.items()}
        whole = cues["whole"] = cues["whole_left"] & cues["whole_right"]
        says_what = cues["is_a"] | cues["defining_verb"] | cues["is_defined"]
        is_subject = cues["opens_sentence"] | cues["opens_clause"]
        cues |= {
            "named": cues["after_called"] & cues["whole_right"] & ~cues["goes_on"],
            "introduced": cues["after_term"] & cues["whole_right"],
            "renamed": cues["after_or"] & cues["ends_clause"],
            "complement": cues["after_is"] & cues["ends_clause"],
            "conditional": (cues["after_is"] | cues["after_called"]) & cues["before_if"],
            "subject": cues["opens_sentence"] & (cues["before_is"] | cues["defining_verb"]),
            "defined": is_subject & says_what,
            "defined_in_general": is_subject & says_what & ~cues["after_the"],
            "subject_of": cues["opens_sentence"] & cues["before_of"],
            "defined_of": cues["opens_sentence"] & cues["before_of"] & cues["defined_later"],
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
            count = np.r_[0, styled.cumsum()]
            cues[f"within_{style}"] = count[end] - count[start] == end - start
            cues[style] = cues[f"within_{style}"] & opens[start] & closes[last]
        cues["emphasised"] = np.logical_or.reduce([cues[style] for style in STYLES])
        cues["emphasised_line"] = cues["emphasised"] & cues["is_line"]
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
            defined = self.before["after_called"][opens] | self.after["is_a"][closes] | self.after["before_if"][closes]
            worth[style] = ((defined & is_wordy).sum() + 0.5) / (is_wordy.sum() + 5)
        return worth

    @cached_property
    def before(self) -> dict[str, Flags]:
        """Cues that a phrase has from its first token."""
        prose = self.prose
        follows, after_article, after_quote = prose.follows, shifted(prose.is_article, 1), prose.follows(_QUOTES)

        def reaching(flags: Flags) -> Flags:
            """Over an article and an opening quote."""
            flags = flags | (shifted(flags, 1) & after_article)
            return flags | (shifted(flags, 1) & after_quote)

        called = follows("called termed named dubbed") | follows("known to", "as")
        called |= follows("call", "this it these them that") | follows("said", "to", "be")
        called |= follows("we", "call") | follows("called known", "simply") | follows("the", "name")
        called |= follows("called termed", "its their")
        term = (
            follows("term terms define defines")
            | follows("we", "introduce")
            | follows("definition concept notion idea", "of")
        )
        numbering = prose.where(lambda token: not token[0].isalpha()) & prose.in_title
        bounds = prose.sentence_bounds
        is_short = (np.diff(bounds) <= _SHORT_LINE) & prose.starts_paragraph[bounds[:-1]] & (prose.plainness > 0.7)
        is_subheading = is_short & prose.is_content[bounds[1:] - 1] & prose.is_capitalised[bounds[:-1]]
        example = prose.starts_paragraph & prose.one_of(_EXAMPLE_LABELS)
        has_number = np.bincount(prose.sentence, prose.where(str.isdigit)) > 0
        return {
            "whole_left": ~shifted(prose.is_content, 1) | prose.starts_paragraph,
            "after_called": reaching(called),
            "after_term": reaching(term),
            "after_or": reaching(follows(", (", "or")),
            "after_is": reaching(follows(f"{_BE} be")),
            "after_example": reaching(follows("such", "as") | follows("like including")),
            "after_a": follows("a an"),
            "after_the": follows("the"),
            "after_determiner": follows("this these each every its their any some"),
            "after_preposition": follows(_PREPOSITIONS),
            "after_of": reaching(follows("of")),
            "as_verb": follows(_BEFORE_VERBS),
            "after_comma": follows(", and"),
            "after_quote": after_quote,
            "after_bracket": follows("("),
            "after_symbol": shifted(prose.where(_is_symbol), 1),
            "opens_sentence": reaching(prose.starts_sentence) & ~prose.in_title,
            "opens_clause": reaching(follows(", ; : that while whereas")),
            "opens_line": reaching(prose.starts_paragraph | shifted(numbering, 1)),
            "capitalised": prose.is_capitalised & ~prose.starts_sentence & ~prose.in_title,
            "in_capitals": prose.where(lambda token: token.isupper(), lower=False) & ~prose.in_title,
            "in_title": prose.in_title,
            "in_subheading": is_subheading[prose.sentence] & ~prose.in_title,
            "in_prose": ((prose.plainness > 0.8) & (np.diff(bounds) > 6))[prose.sentence] & ~prose.in_title,
            "in_question": prose.one_of("?")[bounds[1:] - 1][prose.sentence],
            "in_definition": self._in_sentence_with("called termed defined define definition known refers referred"),
            "in_example": _within(example, _EXAMPLE_LENGTH),
            "in_story": self._in_sentence_with("was were he his she her"),
            "with_numbers": has_number[prose.sentence],
            "in_address": self._in_sentence_with("you your let suppose consider take"),
            "in_summary": np.array([passage.kind == "summary" for passage in prose.passages], bool)[prose.passage],
        }

    @cached_property
    def after(self) -> dict[str, Flags]:
        """Cues that a phrase has from its last token."""
        prose = self.prose
        ends_line = ~shifted(~prose.starts_paragraph, -1)

        def precedes(*slots: str) -> Flags:
            return shifted(prose.begins(*slots), -1) & ~ends_line

        reaching = self._over_asides()
        is_acronym = prose.where(lambda token: 1 < len(token) < 7 and token[:2].isupper(), lower=False)
        return {
            "whole_right": ~shifted(prose.is_content, -1) | ends_line,
            "before_is": reaching(precedes(_BE)),
            "is_a": reaching(precedes(_BE, "a an the any one when those what")),
            "is_defined": reaching(precedes(_BE, "defined said") | precedes("can may", "be", "defined")),
            "defining_verb": reaching(precedes(_DEFINING_VERBS)),
            "before_gloss": reaching(precedes(",", "which a an the or where meaning") | precedes("\u2014")),
            "before_which": reaching(precedes(",", "which")),
            "before_colon": reaching(precedes(": \u2013 \u2014 -")),
            "before_if": reaching(precedes("if iff when whenever provided")),
            "before_of": precedes("of"),
            "goes_on": precedes("of") & shifted(prose.is_content, -2),  # as "law" does in "law of cosines"
            "defined_later": _within(prose.begins(_BE, "a an the defined")[::-1], _LONGEST_SUBJECT)[::-1],
            "before_object": precedes("a an the it them its their this"),
            "before_comma": precedes(", and"),
            "before_quote": precedes(_QUOTES) | precedes(", .", _QUOTES),
            "before_bracket": precedes("("),
            "before_acronym": precedes("(") & shifted(is_acronym, -2),
            "before_symbol": shifted(prose.where(_is_symbol), -1),
            "closes_bracket": precedes(")"),
            "ends_clause": reaching(precedes(". , ; : ) \u2014")),
            "ends_sentence": reaching(precedes(".")),
            "ends_line": ends_line,
            "plural": prose.where(_is_plural),
        }

    def _over_asides(self) -> Callable[[Flags], Flags]:
        """Lets a cue reach back over a closing quote, a symbol or a few words in brackets."""
        prose = self.prose
        tail = np.arange(len(prose))
        tail += shifted(prose.one_of(_QUOTES) | prose.where(lambda token: len(token) == 1 and token.isalpha()), -1)
        opens, closes = shifted(prose.one_of("("), -1), prose.one_of(")")
        for length in range(_LONGEST_ASIDE + 2, 2, -1):
            has_aside = np.flatnonzero(opens & shifted(closes, -length))
            tail[has_aside] = has_aside + length
        return lambda flags: flags | flags[tail]

    def _in_sentence_with(self, tokens: str) -> Flags:
        return (np.bincount(self.prose.sentence, self.prose.one_of(tokens)) > 0)[self.prose.sentence]


def definition_strength(cues: dict[str, Flags]) -> NDArray[np.float64]:
    """How clearly each sentence defines its phrase, from 0 up."""
    weights = {
        **{"named": 3.0, "defined_in_general": 1.5, "defined": 1.5, "is_defined": 1.5, "conditional": 1.5},
        **{"introduced": 1.5, "renamed": 1.0, "subject": 0.5, "labelled": 0.5, "abbreviated": 0.5, "glossed": 0.5},
        **{"complement": 0.5, "defined_of": 1.5, "emphasised": 2.0},
    }
    return np.sum([weight * cues[name] for name, weight in weights.items()], axis=0)


def _within(marks: Flags, reach: int) -> Flags:
    """The marked tokens, and those up to `reach` after one."""
    places = np.arange(len(marks))
    return places - np.maximum.accumulate(np.where(marks, places, -reach - 1)) <= reach


def _is_symbol(token: str) -> bool:
    return token[0].isdigit() or (len(token) == 1 and token not in 'a.,;:?!()"\u201c\u201d\u2014')


def _is_plural(token: str) -> bool:
    return singular(token) != token and "'" not in token
