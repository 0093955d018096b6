"""Shows a number as Excel does, for the formats that names are given: 007, 1.10, 50%, 1/2 and "Unit" 3."""

import operator
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from prereq.sheets.cells import plain

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|General|.', re.IGNORECASE | re.DOTALL)
_DIGITS = re.compile(r"([#0?,]*)(?:\.([#0?]*))?")
_FRACTION = re.compile(r"([#0]+ )?[#0?]+/([#?]+|[1-9]\d{0,5})")
_SCIENTIFIC = re.compile(r"0(?:\.(0+))?[Ee]\+(0+)")
_CONDITION = re.compile(r"\[([<>=]|[<>]=|<>)(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


def show(value: float, code: str) -> str:
    """A number in any other format is shown plain."""
    sign, tokens = _section(value, code)
    places = [place for place, token in enumerate(tokens) if token in ("0", "#", "?") or token.lower() == "general"]
    if not places or not abs(value) < 1e40:
        return plain(value)
    first, last = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    if denominator := re.match(r"/?\d+", "".join(tokens[last:])):  # a fixed one, as in ?/4
        last += denominator.end()
    digits = _digits(Decimal(plain(abs(value))) * 100 ** tokens.count("%"), tokens[first:last])
    if digits is None or tokens[last : last + 1] == [","]:
        return plain(value)
    return sign + "".join([*map(_literal, tokens[:first]), digits, *map(_literal, tokens[last:])]).strip()


def _section(value: float, code: str) -> tuple[str, list[str]]:
    """The sign, and the part of the format that applies: by its condition, or else as positive;negative;zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    sign = "-" if value < 0 else ""
    if _CONDITION.search(code):
        return sign, next((tokens for tokens in sections if _applies(tokens, value)), [])
    if value < 0 and len(sections) > 1 and sections[1] != ["@"]:
        return "", sections[1]  # it has its own sign, or brackets
    return sign, sections[2 if value == 0 and len(sections) > 2 else 0]


def _applies(tokens: list[str], value: float) -> bool:
    conditions = filter(None, map(_CONDITION.fullmatch, tokens))
    return all(_COMPARISONS[found[1]](value, float(found[2])) for found in conditions)


def _digits(value: Decimal, tokens: list[str]) -> str | None:
    pattern = "".join(map(_literal, tokens))
    if pattern.lower() == "general":
        return plain(float(value))
    if found := _SCIENTIFIC.fullmatch(pattern):
        mantissa, _, exponent = f"{float(value):.{len(found[1] or '')}E}".partition("E")
        return f"{mantissa}E{int(exponent):+0{len(found[2]) + 1}}"
    if value >= 10**15:
        return None
    if found := _FRACTION.fullmatch(pattern):
        return _fraction(Fraction(value), found[2], is_mixed=bool(found[1]))
    if not (found := _DIGITS.fullmatch(pattern)) or "\\." in tokens or '"."' in tokens:
        return _spaced(value, pattern)
    before, after = found[1], (found[2] or "")[:12]
    integer, _, decimals = f"{value.quantize(Decimal(10) ** -len(after), ROUND_HALF_UP):f}".partition(".")
    integer = f"{int(integer):,}" if "," in before else integer
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return (integer.lstrip("0").zfill(before.count("0")) + ("." if decimals else "") + decimals) or "0"


def _fraction(value: Fraction, denominator: str, is_mixed: bool) -> str:
    """A denominator in digits is fixed, and one of placeholders gives the most digits that it may have."""
    parts = (
        int(denominator) if denominator.isdecimal() else value.limit_denominator(10 ** len(denominator) - 1).denominator
    )
    count = round(value * parts)
    whole, rest = divmod(count, parts)
    if not rest:
        return str(whole)
    return f"{whole} {rest}/{parts}" if is_mixed and whole else f"{count}/{parts}"


def _spaced(value: Decimal, pattern: str) -> str | None:
    """A code with marks between its digits, such as 00-000."""
    if value % 1 or not re.fullmatch(r"[0 ._-]+", pattern):
        return None
    digits = str(int(value)).zfill(count := pattern.count("0"))
    return digits[:-count] + pattern.replace("0", "{}").format(*digits[-count:])


def _literal(token: str) -> str:
    if len(token) == 1 or token.lower() == "general":
        return token
    if token[0] == "[":  # a colour, or a currency with its locale
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    return {'"': token[1:-1], "\\": token[1]}.get(token[0], "")
