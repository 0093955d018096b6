"""Shows a number as Excel does, for the formats that names are given: 007, 1.10, 50%, 1/2 and "Unit" 3."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from prereq.ingest.sheets.cells import plain

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|General|.', re.IGNORECASE | re.DOTALL)
_DIGITS = re.compile(r"([#0?,]*)(?:\.([#0?]*))?")
_FRACTION = re.compile(r"([#0]+ )?[#0?]+/([#?]+)")


def show(value: float, code: str) -> str:
    """A negative number, or one in a format with conditions or an exponent, is shown plain."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    tokens = sections[0]
    places = [place for place, token in enumerate(tokens) if token in ("0", "#", "?") or token.lower() == "general"]
    if not places or not 0 <= value < 1e15 or re.search(r"\[[<>=]", code):
        return plain(value)
    first, last = places[0] - (tokens[places[0] - 1 : places[0]] == ["."]), places[-1] + 1
    digits = _digits(Decimal(plain(value)) * 100 ** tokens.count("%"), tokens[first:last])
    if digits is None or tokens[last : last + 1] == [","]:
        return plain(value)
    return "".join([*map(_literal, tokens[:first]), digits, *map(_literal, tokens[last:])]).strip()


def _digits(value: Decimal, tokens: list[str]) -> str | None:
    pattern = "".join(map(_literal, tokens))
    if pattern.lower() == "general":
        return plain(float(value))
    if found := _FRACTION.fullmatch(pattern):
        fraction = Fraction(value).limit_denominator(10 ** len(found[2]) - 1)
        whole, rest = divmod(fraction, 1)
        return f"{whole} {rest}" if found[1] and whole and rest else str(fraction)
    if not (found := _DIGITS.fullmatch(pattern)) or "\\." in tokens or '"."' in tokens:
        return _spaced(value, pattern)
    before, after = found[1], (found[2] or "")[:12]
    integer, _, decimals = f"{value.quantize(Decimal(10) ** -len(after), ROUND_HALF_UP):f}".partition(".")
    integer = f"{int(integer):,}" if "," in before else integer
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return (integer.lstrip("0").zfill(before.count("0")) + ("." if decimals else "") + decimals) or "0"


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
