"""Keeps text in a CSV file from running as a formula when a spreadsheet opens it."""

import re

# Apostrophes in front count too, so that a name such as "'=1" also comes back unchanged.
FORMULA = re.compile("'*\\s*[=+\\-@\uff1d\uff0b\uff0d\uff20]")


def guard(text: str) -> str:
    """For text only: a negative number needs no guard."""
    return f"'{text}" if FORMULA.match(text) else text


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell
