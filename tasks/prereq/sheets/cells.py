"""Cells that are more than their text."""

from typing import Self


class BadCell(str):
    """A formula's error, such as #N/A. It matters only in a column that is read."""


class Number(str):
    """A number as its format shows it, such as 007 or 50%. That is its name, but it counts as `value`."""

    value: float

    @classmethod
    def of(cls, shown: str, value: float) -> Self:
        number = cls(shown)
        number.value = value
        return number


def plain(value: float) -> str:
    """1984 and not 1984.0."""
    return f"{value:.15g}"


def unformatted(cell: str) -> str:
    return plain(cell.value) if isinstance(cell, Number) else cell
