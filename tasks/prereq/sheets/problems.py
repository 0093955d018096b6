"""Rows of `sheet_problems`: what was left out of a collection without stopping it."""

from prereq.core.rows import Row


def problem(kind: str, detail: str, file: str, row_number: int | None = None, **pair: str | None) -> Row:
    return {"kind": kind, "detail": detail, "file": file, "row_number": row_number, **pair}
