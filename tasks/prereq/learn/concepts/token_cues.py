"""What a reader sees round each token: the words before it, the words after it, and its kind of sentence."""

from collections.abc import Callable

import numpy as np

from prereq.learn.concepts.prose import NOUNS, Flags, Prose, shifted, within
from prereq.text.plurals import singular

_BE = "is are"
_DEFINITE = "a an the any one when those what"
_ASIDES = "thus therefore then simply just basically essentially"
_CONNECTIVES = "thus therefore hence however similarly likewise now"
_QUOTES = "\" ' \u201c \u201d \u2018 \u2019"
_PREPOSITIONS = "of in on by for with from at between into through about"
_DEFINING_VERBS = """
    refers refer means states says describes measures consists occurs occur happens represents involves denotes
    specifies holds deals
"""
_LONGEST_ASIDE = 6  # tokens in brackets, as in "Electromotive force (emf) is"
_LONGEST_CONNECTIVE = 5  # tokens, as in "On the other hand,"
_SHORT_LINE = 9
_LONGEST_SUBJECT = 12  # as in "The density of a liquid or a gas is the"
_EXAMPLE_LABELS = "example activity solution exercise problem strategy"
_EXAMPLE_LENGTH = 150


def cues_before(prose: Prose) -> dict[str, Flags]:
    """Cues that a phrase has from its first token."""
    follows, after_article, after_quote = prose.follows, shifted(prose.is_article, 1), prose.follows(_QUOTES)

    def reaching(flags: Flags) -> Flags:
        """Over an article and an opening quote."""
        flags = flags | (shifted(flags, 1) & after_article)
        return flags | (shifted(flags, 1) & after_quote)

    called = follows("called termed named dubbed") | follows("known to termed called", "as")
    called |= follows("call", "this it these them that") | follows("said", "to", "be")
    called |= follows("we", "call") | follows("called known", "simply") | follows("the", "name")
    called |= follows("called termed", "its their") | follows("said", "to", "have possess")
    called |= follows("said", "to", "be", "in") | follows("called termed", "simply just")
    is_possessive = prose.where(lambda token: token.endswith("'s")) & ~prose.is_capitalised
    called |= shifted(follows("called termed", "the") & is_possessive, 1)  # "is called the atom's valency"
    term = (
        follows("term terms define defines")
        | follows("we", "introduce")
        | follows("definition concept notion idea", "of")
    )
    # "We call such a force a ...", "Chemists refer to this change as ..."
    naming = follows("as") & prose.soon_after(prose.begins("refer refers", "to"), _LONGEST_SUBJECT)
    naming |= follows("a an the") & prose.soon_after(prose.begins("call", "this these such a an the"), _LONGEST_SUBJECT)
    connective = follows(_CONNECTIVES) | follows(_CONNECTIVES, ",") | follows("in", "short fact general contrast", ",")
    connective |= follows("in", "other", "words", ",") | follows("on", "the", "other", "hand", ",")
    opens = prose.starts_sentence | (connective & prose.soon_after(prose.starts_sentence, _LONGEST_CONNECTIVE))
    numbering = prose.where(lambda token: not token[0].isalpha()) & prose.in_title
    return {
        "whole_left": ~(shifted(prose.is_content, 1) | shifted(prose.is_slash, 1)) | prose.starts_paragraph,
        "after_called": reaching(called),
        "after_term": reaching(term),
        "after_define": reaching(follows("define defines")),
        "after_naming": reaching(naming),
        "after_according": reaching(follows("according", "to")),
        "after_pause": follows(", : \u2014", "a an the") | follows(": \u2014"),
        "after_or": reaching(follows(", (", "or")),
        "after_is": reaching(follows(f"{_BE} be")),
        "after_example": reaching(follows("such", "as") | follows("like including")),
        "after_a": follows("a an"),
        "after_the": follows("the"),
        "after_determiner": follows("this these each every its their any some"),
        "after_preposition": follows(_PREPOSITIONS),
        "in_qualifier": reaching(follows(_PREPOSITIONS)),
        "as_verb": shifted(prose.tagged("TO MD PRP WDT"), 1),
        "after_noun": shifted(prose.tagged(NOUNS), 1) & ~prose.starts_paragraph,
        "after_adjective": shifted(prose.tagged("JJ"), 1) & ~prose.starts_paragraph,
        "after_comma": follows(", and"),
        "after_quote": after_quote,
        "after_bracket": follows("("),
        "after_symbol": shifted(prose.where(_is_symbol), 1),
        "opens_sentence": reaching(opens) & ~prose.in_title,
        "opens_clause": reaching(follows(", ; : that while whereas")),
        "opens_line": reaching(prose.starts_paragraph | shifted(numbering, 1)),
        "capitalised": prose.is_capitalised & ~prose.starts_sentence & ~prose.in_title,
        "in_capitals": prose.where(lambda token: token.isupper(), lower=False) & ~prose.in_title,
        "in_title": prose.in_title,
    }


def cues_after(prose: Prose) -> dict[str, Flags]:
    """Cues that a phrase has from its last token."""
    ends_line = ~shifted(~prose.starts_paragraph, -1)

    def precedes(*slots: str) -> Flags:
        return shifted(prose.begins(*slots), -1) & ~ends_line

    reaching = _over_asides(prose)
    defined_as = prose.begins(_BE, "defined", "as by to") | prose.begins("can may", "be", "defined")
    defined_as |= prose.begins("defined", "as")
    is_acronym = prose.where(lambda token: 1 < len(token) < 7 and token[:2].isupper(), lower=False)
    return {
        "whole_right": ~shifted(prose.is_content | prose.is_slash, -1) | ends_line,
        "before_noun": shifted(prose.tagged(NOUNS), -1) & ~ends_line,
        "before_verb": shifted(prose.tagged("VB VBZ VBD MD"), -1),
        "before_is": reaching(precedes(_BE)),
        "is_a": reaching(precedes(_BE, _DEFINITE) | precedes(_BE, _ASIDES, _DEFINITE)),
        "is_defined": reaching(precedes(_BE, "defined said") | precedes("can may", "be", "defined")),
        "before_defined_as": reaching(shifted(defined_as, -1) & ~ends_line),
        "defined_as_later": prose.soon_before(defined_as, _LONGEST_SUBJECT),
        "before_states": reaching(precedes("states says asserts", "that , :") | precedes(":")),
        "as_later": prose.soon_before(prose.one_of("as") | prose.begins("to", "be"), _LONGEST_SUBJECT),
        "before_those": shifted(prose.is_content, -1) & shifted(prose.begins("are", "those"), -2),
        "defining_verb": reaching(precedes(_DEFINING_VERBS)),
        "before_gloss": reaching(precedes(",", "which a an the or where meaning") | precedes("\u2014")),
        "before_colon": reaching(precedes(": \u2013 \u2014 -")),
        "before_if": reaching(precedes("if iff when whenever provided")),
        "before_of": precedes("of"),
        "before_qualifier": reaching(precedes("of at in for between through")),
        "before_which_is": reaching(precedes(",", "which", f"{_BE} means refers measures")),
        "goes_on": precedes("of") & shifted(prose.is_content, -2),  # as "law" does in "law of cosines"
        "defined_later": prose.soon_before(prose.begins(_BE, "a an the those defined"), _LONGEST_SUBJECT),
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


def sentence_cues(prose: Prose) -> dict[str, Flags]:
    """Cues that all the tokens of a sentence share."""
    bounds = prose.sentence_bounds
    is_short = (np.diff(bounds) <= _SHORT_LINE) & prose.starts_paragraph[bounds[:-1]] & (prose.plainness > 0.7)
    is_subheading = is_short & prose.is_content[bounds[1:] - 1] & prose.is_capitalised[bounds[:-1]]
    example = prose.starts_paragraph & prose.one_of(_EXAMPLE_LABELS)
    has_year = np.bincount(prose.sentence, prose.where(_is_year)) > 0
    has_number = np.bincount(prose.sentence, prose.where(str.isdigit)) > 0
    return {
        "in_subheading": is_subheading[prose.sentence] & ~prose.in_title,
        "in_prose": ((prose.plainness > 0.8) & (np.diff(bounds) > 6))[prose.sentence] & ~prose.in_title,
        "in_question": prose.one_of("?")[bounds[1:] - 1][prose.sentence],
        "in_definition": prose.in_sentence_with("called termed defined define definition known refers referred"),
        "in_classification": prose.in_sentence_with("types kinds categories classes forms divided classified"),
        "in_explanation": prose.in_sentence_with("means meaning words term describe describes which"),
        "opens_paragraph": prose.starts_paragraph[bounds[:-1]][prose.sentence],
        "in_example": within(example, _EXAMPLE_LENGTH, prose.in_title),
        "in_story": prose.in_sentence_with("was were he his she her") | has_year[prose.sentence],
        "with_numbers": has_number[prose.sentence],
        "in_address": prose.in_sentence_with("you your let suppose consider take"),
        "in_preview": prose.in_sentence_with("will we'll you'll shall later next chapter chapters"),
        "in_reminder": prose.in_sentence_with("recall remember earlier previous previously already saw discussed"),
        "in_summary": np.array([passage.kind == "summary" for passage in prose.passages], bool)[prose.passage],
    }


def _over_asides(prose: Prose) -> Callable[[Flags], Flags]:
    """Lets a cue reach back over a closing quote, a symbol or a few words in brackets."""
    tail = np.arange(len(prose))
    tail += shifted(prose.one_of(_QUOTES) | prose.where(lambda token: len(token) == 1 and token.isalpha()), -1)
    opens, closes = shifted(prose.one_of("("), -1), prose.one_of(")")
    for length in range(_LONGEST_ASIDE + 2, 2, -1):
        has_aside = np.flatnonzero(opens & shifted(closes, -length))
        tail[has_aside] = has_aside + length
    return lambda flags: flags | flags[tail]


def _is_symbol(token: str) -> bool:
    return token[0].isdigit() or (len(token) == 1 and token not in 'a.,;:?!()"\u201c\u201d\u2014')


def _is_year(token: str) -> bool:
    return token.isdecimal() and len(token) == 4 and "1500" < token < "2100" and not token.endswith("00")


def _is_plural(token: str) -> bool:
    return singular(token) != token and "'" not in token
