"""Turns a sentence into a quotation that can be read away from its page."""

import re
from typing import NamedTuple

from prereq.learn.concepts.prose import Prose
from prereq.learn.concepts.spellings import capitalised

_FEWEST_WORDS, _MOST_WORDS = 4, 65
_LEAST_PLAINNESS = 0.65

# A word of prose, with its punctuation, as against a symbol such as "v" or "dB".
_WORD = re.compile(r"\W*(?:[^\W\d_][a-z\u00df-\u00ff'\u2019-]+|[A-Z]{3,}|[aA])\W*")
_FORMULA = re.compile(r"[^\s=|]{1,8} ?[=\u221d] ?[^=|,]{0,24}[\w)]")  # one that came off the page in good order
_ENDS_IN_FORMULA = re.compile(rf"\s{_FORMULA.pattern}$")
_EQUATION_NUMBER = re.compile(r"(?m)[ ,]*\(\d+\.\d+ ?[a-z]?\)$")
# "(Fig. 2.1)", ", as shown in Fig. 3" and the stars of footnotes.
_REFERENCE = re.compile(
    r"\s*[(\[](?:see )?(?:(?:Fig|Eq|Table|Sec|Chapter)[^()\[\]]*(?:\([^()]*\))?)?[)\]](?=[\s.,])"
    r"|,? as (?:shown|illustrated) in Fig\w*\.? \d+(?:\.\d+)?(?: ?\(\w\))?(?=[.,])|(?<=[a-z)])\*(?=[.,])|^\* ?"
)
_CONNECTIVE = re.compile(
    r"^(?:(?:Therefore|However|Then|Now|Similarly|Remember|In (?:short|other words|fact|contrast|general)"
    r"|On the other hand|That is),|(?:Thus|Hence|So),?|But|where|(?:Note|Recall|Remember) that"
    r"|We (?:know|see|may conclude|conclude|have (?:seen|learnt|learned)(?: earlier)?) that) "
)
# Openings that need the sentence before, and endings and openings that bring in the sentence after.
_POINTS_BACK = re.compile(
    r"(?:That|They|Those|He|She|Here|Its?(?! (?:can|is \w+ (?:to|that))))\b"  # but not "It is easy to"
    r"|(?:\S+ ){0,4}(?:[Tt]h(?:is|ese)|Such|(?:so|thus) (?:formed|obtained))\b"
    r"|(?:The )?(?:\S+ ){1,2}is (?:called|known as)\b"  # "The constant C is called"
)
_POINTS_ON = re.compile(r".*(?::|\b(?:as follows|stated below)\.)$")
_STATEMENT = re.compile(r"(?:According to this|(?:It|Th(?:e|is) (?:law|rule|principle|theorem)) (?:states|says))\b")
_UNFINISHED = re.compile(r".*\b(?:as|by|is|are|follows|that|have|get)\W*$")


class Quotation(NamedTuple):
    text: str
    lacks_context: bool  # as "This is called inertia" does, without the sentence before it
    is_statement: bool  # it goes on to state the law that it names


def quotation(prose: Prose, sentence: int) -> Quotation | None:
    """The sentence with what it points back or on to. There is none for a fragment or a garbled formula."""
    own, before, after = (_wording(prose, sentence, step) for step in (0, -1, 1))
    states = _is_readable(after) and bool(_POINTS_ON.match(own) or _STATEMENT.match(after))
    if states:
        own = f"{own} {after}"
    elif not own.endswith(".") and _FORMULA.fullmatch(formula := after.split(", where")[0].rstrip(".")):
        own = _continued(own, formula) + "."
    elif own.endswith(":"):
        own = own.rstrip(" :") + "."
    if not _is_readable(own):
        return None
    points_back = bool(_POINTS_BACK.match(own))
    is_same_paragraph = not prose.starts_paragraph[prose.sentence_bounds[sentence]]
    if points_back and (_FORMULA.fullmatch(before.rstrip(".")) or (is_same_paragraph and _is_readable(before))):
        own, points_back = f"{before.rstrip('.')}. {own}", False
    return Quotation(_opened(own), points_back, states)


def _wording(prose: Prose, sentence: int, step: int) -> str:
    """The sentence `step` places on in the same text, in one line, up to any garbled formula."""
    bounds, other = prose.sentence_bounds, sentence + step
    if not 0 <= other < len(bounds) - 1 or prose.text[bounds[other]] != prose.text[bounds[sentence]]:
        return ""
    text = ""
    for line in _EQUATION_NUMBER.sub("", prose.as_written(bounds[other], bounds[other + 1])).splitlines():
        is_formula = "=" in line and _plainness(line) <= 0.5
        if is_formula and not any(map(_WORD.fullmatch, text.split())):  # of a run of formulae, only the last
            text = line if _FORMULA.fullmatch(line.rstrip(".,")) else ""
        elif not is_formula or _FORMULA.fullmatch(line.rstrip(".,")):
            text = _continued(text, line)
        else:
            text = text.rstrip(": ") + "." if text.rstrip().endswith(":") else text
            break
    text = re.sub(r" (?=[.,:]( |$))", "", _REFERENCE.sub("", " ".join(text.split())))
    if text.startswith("(") and text.endswith(".)"):
        return text[1:-1]
    return f"{text}." if _ENDS_IN_FORMULA.search(text) else text


def _continued(text: str, line: str) -> str:
    """In one line, with the punctuation that the line break stood for."""
    if text and line.startswith("where"):
        return f"{text.rstrip(',')}, {line}"
    repeats_symbol = _FORMULA.match(line) and text.split()[-1:] == line.split()[:1]  # "denoted by R", then "R = V/I"
    return f"{text}: {line}" if repeats_symbol else f"{text} {line}"


def _is_readable(text: str) -> bool:
    words = text.split(", where ", 1)[-1] if _FORMULA.match(text) else text
    opens = not (text[:1].isascii() and text[:1].islower()) or text.startswith("where ") or words != text
    closes = text.rstrip('"\u201d\u2019)').endswith(".") and not _UNFINISHED.match(text)
    is_prose = _FEWEST_WORDS <= len(words.split()) <= _MOST_WORDS and _plainness(words) >= _LEAST_PLAINNESS
    return opens and closes and is_prose and text.count("(") == text.count(")")


def _plainness(text: str) -> float:
    """The share that is words, not symbols or numbers."""
    parts = text.split()
    return sum(bool(_WORD.fullmatch(part)) for part in parts) / max(len(parts), 1)


def _opened(text: str) -> str:
    """Without "Thus" or the like, and with a capital unless it starts with a symbol."""
    text = _CONNECTIVE.sub("", text)
    return capitalised(text) if _WORD.fullmatch(text.split()[0]) else text
