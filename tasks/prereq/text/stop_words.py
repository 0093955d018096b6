"""English words that name no topic. They stand in for a part-of-speech tagger, so common verbs are among them."""

from functools import lru_cache

_GRAMMAR = """
    about above across after again against all almost along already also although always am among an and another any
    anything are around as at away back be because been before behind being below between beyond both but by can
    cannot could did do does doing done down during each eg either else enough etc ever every everything except
    few for from further had has have having he hence her here him his how however ie if in indeed inside instead into
    is it its itself just less let lets like many may maybe me might more most much must my neither never next no nor
    not nothing now of off often on once one ones only onto or other others otherwise our out outside over own per
    perhaps plus minus quite rather same several shall she should since so some something sometimes somewhat still such
    than that the their them themselves then there therefore these they this those though through throughout thus to
    together too toward towards under unless unlike until up upon us versus very via vs was we well were what whatever
    when whenever where whereas whether which while who whom whose why will with within without would yet you your
    two three four five six seven eight nine ten hundred thousand twice times equals
"""
_FILLERS = """
    able actual ah bad best better big certain chapter different easier easy example examples exercise exercises fact
    familiar fig figure following given good got great hello idea important interesting kind kinds last later lecture
    lesson little lot lots new nice oh ok okay page particular please possible pretty previous section similar specific
    sure thank thanks thing things today typical uh um useful usual various video videos way ways welcome yeah yes
    became began begin begins came chose gave get gets getting give gives giving go goes going gone knew known made
    makes making make put puts putting said saw seen shown taken took told went written wrote
"""
_VERBS = """
    allow appear apply ask assume become believe belong bring call check choose come compare consider consist contain
    continue correspond create define demonstrate denote depend describe determine discuss enable ensure exist expect
    explain find follow happen help illustrate imagine include indicate introduce involve keep know learn look need
    note notice obtain occur perform produce provide recall refer remain remember represent require say see seem show
    specify start suppose take talk tell think try turn understand use want write
"""
_NOUNS_IN_LY = frozenset(["anomaly", "assembly", "butterfly", "family", "italy", "monopoly", "oligopoly", "supply"])


def _inflections(verb: str) -> list[str]:
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return [verb, verb[:-1] + "ies", verb[:-1] + "ied", verb + "ing"]
    stem = verb.removesuffix("e")
    return [verb, verb + "s", stem + "ed", stem + "ing"]


_GRAMMAR_WORDS = frozenset(["a", "i", *_GRAMMAR.split()])
_STOP_WORDS = {*_GRAMMAR_WORDS, *_FILLERS.split(), *(form for verb in _VERBS.split() for form in _inflections(verb))}
_STOP_WORDS -= {"learning"}  # "machine learning"


@lru_cache(maxsize=200_000)
def is_content(word: str) -> bool:
    """Whether a lower-case word can be part of a topic's name."""
    stem, _, clitic = word.partition("'")
    return (
        1 < len(stem) <= 40
        and stem.replace("-", "").isalpha()
        and stem not in _STOP_WORDS
        and clitic in ("", "s")
        and (not stem.endswith("ly") or stem in _NOUNS_IN_LY)
    )


def is_grammar(word: str) -> bool:
    """Whether a lower-case word is an article, a pronoun, a preposition or the like."""
    return word in _GRAMMAR_WORDS
