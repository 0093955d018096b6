"""Folds English plurals. Python, the SQL macros and the explorer's script all work from the table here."""

import re
from functools import lru_cache

_BEFORE_US = "alveol|annul|bronch|foc|fung|loc|modul|nucle|radi|stimul|vill"
_BEFORE_UM = "bacteri|cili|equilibri|extrem|flagell|maxim|medi|minim|moment|ov|phyl|quant|spectr"
_BEFORE_ON = "automat|criteri|mitochondri|phenomen|tax|[a-z]+hedr"
# Singulars that the general rules would cut, or would not restore.
_WITH_S = "abuse|api|avalanche|cache|calorie|cookie|[cg]pu|fuse|menu|movie|niche|prairie|trie|[a-z]*[ao]use"
_WITH_ES = "alias|atlas|bias|canvas|echo|gas|hero|lens|mosquito|potato|tomato|torpedo|veto|volcano|zero"
# "Economics" is no plural of "economic".
_UNCHANGED = (
    "dynamics|economics|electronics|electrostatics|genetics|graphics|kinetics|mechanics|news|optics|physics|semantics"
    "|series|species|statics|statistics|thermodynamics"
)

# A word that is a stem and an ending gets the singular ending instead. The first rule that fits is the only one used.
PLURALS = [
    (_UNCHANGED, "", ""),
    (_WITH_S, "s", ""),
    (_WITH_ES, "es|s|", ""),
    (_BEFORE_US, "i", "us"),
    (_BEFORE_UM, "a", "um"),
    (_BEFORE_ON, "a", "on"),
    ("append|hel|matr", "ices", "ix"),
    ("ind|vert|vort", "ices", "ex"),
    ("ax|cris|test|[a-z]*(?:ys|thes)", "es", "is"),
    ("cal|hal|lea", "ves", "f"),
    ("li", "ves", "fe"),
    ("f", "eet", "oot"),
    ("t", "eeth", "ooth"),
    ("m", "ice", "ouse"),
    ("gen", "era", "us"),
    ("child|stoma", "ren|ta", ""),
    ("[a-z]*(?:ss|x|ch|sh|us)", "es", ""),
    ("[a-z]{2,}", "ies", "y"),
    ("[a-z]{2,}a", "e", ""),
    ("[a-z0-9]{2,}[a-hj-rtv-z0-9]", "s", ""),
]
_COMPILED = [(re.compile(f"({stem})(?:{plural})"), ending) for stem, plural, ending in PLURALS]


@lru_cache(maxsize=200_000)
def singular(word: str) -> str:
    """Of a lower-case word."""
    for pattern, ending in _COMPILED:
        if found := pattern.fullmatch(word):
            return found[1] + ending
    return word
