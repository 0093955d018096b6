"""What the models cannot learn from glossaries, as factors on their odds."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from prereq.learn.concepts.models import Columns
from prereq.text.scan import Key, key

Chances = NDArray[np.float64]

_OF_THE_SUBJECT = 0.3  # `curriculum_relevance` from which a name belongs to the material's own subject
_EVERYDAY = -5.3  # log frequency: five times in a million words
_USUAL_SURENESS = 0.57
_LIKELY = 0.1
_EXPLAINS = 10  # the merit of a sentence that says what a phrase means
# A name of these alone is part of how a book or a course is laid out.
_LAYOUT_WORDS = frozenset(
    key("""
    activity answer application basic chapter characteristic classification comparison concept conclusion definition
    discussion effect example exercise experiment figure formation importance introduction key lecture lesson module
    note objective outline overview part practice preparation problem proof question quiz recap reference remark result
    review revision section summary table terminology topic tutorial type unit use week
    """)
)


def for_concepts(
    chance: Chances, keys: list[Key], columns: Columns, glossary: Collection[Key], index: Collection[Key]
) -> Chances:
    is_defined, is_known = columns["strongest"] >= 3, columns["curriculum_senses"] > 0
    of_the_subject = columns["curriculum_relevance"] >= _OF_THE_SUBJECT
    heads_section = (columns["is_title"] > 0) | ((columns["in_title"] > 0) & of_the_subject)
    is_everyday = columns["lowest_frequency"] > _EVERYDAY
    is_stray_word = is_everyday & (columns["words"] == 1) & ~of_the_subject & ~heads_section
    is_stray_word &= columns["curriculum_knows_book"] > 0.2  # or else nothing says what the subject is
    is_label = (columns["emphasised"] >= 5) & (columns["share_emphasised"] > 0.6)  # such as "Solution" or "Proof"
    is_proper = (columns["share_capitalised"] + columns["within_title"] > 0) | (columns["first_capitalised"] > 0.4)
    is_proper &= columns["last_capitalised"] > 0.4
    is_proper &= columns["share_after_the"] + columns["share_after_a"] + columns["share_in_capitals"] < 0.1
    is_fragment = (columns["whole"] == 0) & (np.maximum(columns["prefix_share"], columns["suffix_share"]) == 1)
    is_layout = np.array([_LAYOUT_WORDS.issuperset(key) for key in keys]) & (columns["named"] == 0)
    # With "electric field lines" and "magnetic field lines" at hand, "field lines" is only short for one of them.
    tails = {keys[row][1:] for row in np.flatnonzero(of_the_subject & (columns["words"] > 2) & (chance > _LIKELY))}
    is_shorthand = np.array([key in tails for key in keys]) & ~is_known
    is_unexplained = (columns["best_merit"] < _EXPLAINS) & ~is_defined & ~of_the_subject & ~heads_section
    is_unexplained &= columns["has_text"] | is_everyday
    return _with_odds(
        chance,
        (_book_factor(chance), columns["is_long_book"]),
        # The books that the ranker is fitted on have these lists removed.
        (1000, np.array([key in glossary for key in keys])),
        (4, np.array([key in index and key not in glossary for key in keys])),
        # Glossaries leave out a subject's basics and its topics, and a learner's path needs both.
        (3, of_the_subject & (columns["whole"] >= 3)),
        (2.5, heads_section & (columns["whole"] - columns["in_title"] >= 2)),
        # They also leave out lesser terms, such as units, that the author names and goes on to use.
        (1.5, (columns["named"] > 0) & (columns["count"] >= 3)),
        # What is not explained here, nor a topic, is part of an example or of another subject.
        (0.6, is_unexplained),
        (0.5, is_stray_word),
        # It mostly stands in longer terms, as "field" and "negative" do in a book on electricity.
        (0.25, is_stray_word & (columns["share_as_noun"] < 0.15) & (columns["count"] >= 30)),
        # A heading that the text never takes up only groups other topics.
        (0.5, columns["has_text"] & (columns["count"] == columns["within_title"])),
        # A bare title has no text to bear it out, so the curriculum has more say.
        (2, ~columns["has_text"] & is_known & ~is_everyday),
        (0.4, ~columns["has_text"] & ~is_known & (columns["is_title"] == 0)),
        # Indexes list people and places, which are no concepts.
        (0.2, is_proper & ~is_known & ~is_defined),
        (0.2, is_shorthand),
        (0.1, is_fragment | is_label | (is_layout & ~of_the_subject)),
    )


def for_lessons(chance: Chances, columns: Columns) -> Chances:
    """A glossary points to the first definition. A learner is better sent to the section that bears the name."""
    is_used = columns["count"] - columns["within_title"] >= 2
    return _with_odds(
        chance,
        (5, is_used & (columns["is_title"] > 0)),
        (1.5, is_used & (columns["title_share"] >= 0.3)),
        (0.1, (columns["count"] == 1) & (columns["best_is_title"] > columns["is_title"])),
    )


def _book_factor(chance: Chances) -> float:
    """An author who seldom marks definitions teaches as many concepts, but the ranker is less sure of all of them."""
    likely = chance[chance > _LIKELY]
    sureness = (likely**2).sum() / likely.sum() if len(likely) else _USUAL_SURENESS
    return float(np.clip((_USUAL_SURENESS / sureness) ** 2, 0.75, 2.5))


def _with_odds(chance: Chances, *factors: tuple[float, NDArray[np.bool_]]) -> Chances:
    odds = chance * np.prod([np.where(applies, factor, 1) for factor, applies in factors], axis=0)
    return odds / (odds + 1 - chance)
