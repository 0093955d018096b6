"""Labels, numbers and dates as people type them. Each raises ValueError with the cause and the fix."""

import calendar
import datetime
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

from dateutil import parser

from prereq.core.errors import RejectedError
from prereq.sheets.cells import Number, unformatted

YES = {"1", "yes", "y", "true", "t", "✓", "✔", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "verdadero"}
NO = {"0", "no", "n", "false", "f", "✗", "✘", "nein", "non", "não", "falsch", "faux", "falso"}
UNSURE = {"", "?", "-", "unsure", "not sure", "maybe", "skip", "unknown", "don't know", "n/a", "na", "nan"}
_DAY_FIRST, _MONTH_FIRST = parser.parserinfo(dayfirst=True), parser.parserinfo()
_YEAR_FIRST = parser.parserinfo(yearfirst=True)
_OUTLINE = re.compile(r"\d{1,8}(?:\.\d{1,3}){1,3}\.?")
_MONTHS = {name.casefold(): number for number, name in enumerate(calendar.month_abbr) if name}


@contextmanager
def at(file: str, row_number: int) -> Iterator[None]:
    """Say where a value was refused."""
    try:
        yield
    except ValueError as error:
        raise RejectedError(f"{file}: row {row_number}: {error}") from error


def answer(cell: str) -> str:
    """A yes or a no in its plainest spelling: "Yes." is "yes" and "1,00" is "1"."""
    word = unicodedata.normalize("NFKC", unformatted(cell)).casefold().rstrip(".!\ufe0f")
    return re.sub(r"(?<=^[01])([.,]0+)?(e\+?0+)?$", "", word)


def label(cell: str) -> int | None:
    """1 or 0, or None where no answer was given."""
    word = answer(cell)
    if word in UNSURE:
        return None
    if word not in YES and word not in NO:
        raise ValueError(f'"{cell[:80]}" is neither yes nor no. Write 1 or 0, yes or no, or leave it blank.')
    return int(word in YES)


def is_outline(cells: Sequence[str]) -> bool:
    """Whether a column of positions is numbered like sections, where 1.10 follows 1.9, and not in decimals."""
    numbers = [cell.rstrip(".") for cell in cells if _OUTLINE.fullmatch(cell)]
    if any(number.count(".") > 1 for number in numbers):
        return True
    tails = {number.partition(".")[2] for number in numbers}
    if "10" in tails and any(len(tail) == 1 for tail in tails):
        return True

    def rising(keys: list[float]) -> int:
        return sum(one < other for one, other in pairwise(keys))

    return rising(list(map(outline_position, numbers))) > rising(list(map(float, numbers)))


def outline_position(number: str) -> float:
    """1.2 comes before 1.10, so each further part counts in thousandths."""
    return sum(int(part) / 1000**depth for depth, part in enumerate(re.findall(r"\d+", number)))


def position(cell: str, outline: bool = False) -> float | None:
    """`outline` is what `is_outline` says of the cell's column."""
    if cell.casefold() in UNSURE:
        return None
    if outline and _OUTLINE.fullmatch(cell):
        return outline_position(cell)
    if isinstance(cell, Number):
        return cell.value
    if not re.fullmatch(r"[+-]?\d{1,15}([.,]\d*)?([eE][+-]?\d\d?)?", cell):
        raise ValueError(f'the position "{cell[:80]}" is not a number.')
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell):
        raise ValueError(f'the position "{cell}" may have decimals or thousands. Write it without the separator.')
    return float(cell.replace(",", "."))


def grade_typed_as(cell: str) -> str | None:
    """The range of grades, such as 11-12, that a spreadsheet took for a date, if the cell is one."""
    if found := re.fullmatch(r"\d{4}-(\d\d)-(\d\d)|(\d\d?)[/.](\d\d?)[/.]\d{4}", cell):
        ends = [int(end) for end in found.groups() if end]
    else:  # 12-Nov or Nov-12
        parts = sorted(re.split(r"[-. ]+", cell.casefold()))
        if len(parts) != 2 or not parts[0].isdecimal() or parts[1] not in _MONTHS:
            return None
        ends = [int(parts[0]), _MONTHS[parts[1]]]
    return f"{min(ends)}-{max(ends)}"


def date(cell: str) -> datetime.date | None:
    """The date, if there is only one way to read it."""
    if not cell:
        return None
    if re.match(r"\d{4}(?!\d\d\b)", cell):
        orders = [_YEAR_FIRST]
    elif re.match(r"\d\d?\. ?\d\d?\. ?\d{4}", cell):  # nobody writes the month first with dots
        orders = [_DAY_FIRST]
    elif re.match(r"(\d\d[-/.]\d\d?[-/.]\d\d?|\d{6})\b", cell):  # 27-01-02 is a date in 2027 or in 2002
        orders = [_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST]
    else:
        orders = [_DAY_FIRST, _MONTH_FIRST]
    # The parser takes what is missing from its default, so two defaults show up a date with a part left out.
    defaults = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2)
    try:
        dates = {
            parser.parse(cell[:80], order, default=default, ignoretz=True).date()
            for order in orders
            for default in defaults
        }
    except (ValueError, ArithmeticError) as error:
        raise ValueError(f'"{cell[:80]}" is not a date. Write it as YYYY-MM-DD.') from error
    if len(dates) > 1:
        raise ValueError(f'the date "{cell}" can be read in more than one way. Write it as YYYY-MM-DD.')
    return dates.pop()


def names(cell: str) -> list[str]:
    """A list in one cell."""
    return list(dict.fromkeys(name.strip() for name in re.split(r"[|;\n]", cell) if name.strip()))
