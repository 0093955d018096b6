"""Write TeX, MathML and Office formulas as plain text, so that their commands are not taken for words."""

import re
import unicodedata

from prereq.ingest.textbooks.documents.markup import Element, name_of
from prereq.ingest.textbooks.lines import Style
from prereq.ingest.textbooks.scripts import scripted

# A dollar sign opens a formula only as Pandoc's rule has it, so "$5 and $6" is none.
FORMULA = re.compile(
    r"\$\$(?P<a>[^$]{1,2000})\$\$|(?<![\\\w])\$(?P<b>[^\s$](?:[^$\n]{0,500}[^\s$\\])?)\$(?!\w)"
    r"|\\\((?P<c>.{1,500}?)\\\)|\\\[(?P<d>(?=[^\]]{0,200}[=\\^_])[\s\S]{1,2000}?)\\\]"
)
_SIGNS = {
    **dict(re.findall(r"(\w+)=(.)", "times=\u00d7 cdot=· pm=± le=≤ leq=≤ ge=≥ geq=≥ ne=≠ neq=≠ approx=≈ to=→ in=∈")),
    **dict(re.findall(r"(\w+)=(.)", "rightarrow=→ infty=∞ sum=∑ prod=∏ int=∫ sqrt=√ partial=∂ nabla=∇ lambda=λ")),
    **{name: f" {name} " for name in ("sin", "cos", "tan", "log", "ln", "exp", "lim", "max", "min", "det")},
}
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}")
_COMMAND = re.compile(r"\\(?:(?:begin|end|label)\{[^}]*\}|([A-Za-z]+)|.)", re.DOTALL)
_BASE = Style("", 1, False, False, (0, 0, 0))
_SCRIPTS = {"msup": (0, 1), "msub": (0, -1), "msubsup": (0, -1, 1)}


def without_tex(text: str) -> str:
    return (
        FORMULA.sub(lambda found: from_tex(found[found.lastgroup or 0]), text) if "$" in text or "\\" in text else text
    )


def from_tex(formula: str) -> str:
    formula = _FRACTION.sub(lambda found: _over(found[1], found[2]), formula)
    formula = _COMMAND.sub(lambda found: _sign(found[1]) if found[1] else " ", formula)
    return " ".join(re.sub(r"[{}&]", "", formula).split())


def from_markup(element: Element) -> str:
    """MathML, or what Word and PowerPoint write."""
    name = name_of(element)
    if name.startswith("annotation") or name.endswith("Pr"):
        return ""
    parts = [from_markup(child) for child in element if not name_of(child).endswith("Pr")]
    if name in ("mfrac", "f") and len(parts) == 2:
        return _over(*parts)
    if name in _SCRIPTS:
        return "".join(script(part, rise) for part, rise in zip(parts, _SCRIPTS[name], strict=False))
    text = (element.text or "").strip() + "".join(parts)
    if name in ("sup", "sub"):
        return script(text, 1 if name == "sup" else -1)
    return f"√({text})" if name in ("msqrt", "rad") else f"({text})" if name in ("mfenced", "d") else text


def script(text: str, rise: int) -> str:
    return scripted(text, rise, _BASE) if rise else text


def _over(*terms: str) -> str:
    return "/".join(term if term.lstrip("\\").isalnum() else f"({term})" for term in terms)


def _sign(command: str) -> str:
    try:
        case = "capital" if command[0].isupper() else "small"
        return _SIGNS.get(command) or unicodedata.lookup(f"greek {case} letter {command.removeprefix('var')}")
    except KeyError:
        return " "
