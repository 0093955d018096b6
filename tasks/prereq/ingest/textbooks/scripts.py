"""Write superscripts and subscripts so that they survive as plain text: 10²², H₂O, x^k and v_d."""

import re

from prereq.ingest.textbooks.lines import Style

_PLAIN = "0123456789+-\u2212\u2013=()"
_RAISED, _LOWERED = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"), str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_AS_IT_IS = re.compile(r"st|nd|rd|th|TM|[^\w]*|[AE]")  # ordinals, primes, note marks, and the letters of TeX's logos
_MAX_LENGTH = 14


def is_script_size(style: Style, base: Style) -> bool:
    return style.size < 0.86 * base.size


def scripted(text: str, rise: float, base: Style) -> str:
    """`text` is in small type, and stands `rise` points above the baseline of text in the style `base`."""
    core = "".join(text.split())
    if not core or len(core) > _MAX_LENGTH or -0.08 * base.size < rise < 0.18 * base.size:
        return text
    if not core.strip(_PLAIN):
        core = core.translate(_RAISED if rise > 0 else _LOWERED)
    elif core in ("o", "\u25e6") and rise > 0:
        core = "°"
    elif not _AS_IT_IS.fullmatch(core) or (core in "AE" and -0.2 * base.size < rise < 0):
        core = ("^" if rise > 0 else "_") + (core if core.isalnum() else f"({core})")
    return core + " " * text.endswith(" ")
