"""Keeps text in a CSV file from running as a formula when a spreadsheet opens it."""

import re

# Apostrophes in front count too, so that a name such as "'=1" also comes back unchanged.
_FORMULA = re.compile(r"'*\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def guard(text: str) -> str:
    """For text only: a negative number needs no guard."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
