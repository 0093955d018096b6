"""Turns the bytes of a user's file into text."""

import io
from collections.abc import Sequence
from typing import TextIO

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def open_text(data: bytes, code_pages: Sequence[str]) -> TextIO:
    """Reads Unicode or one of `code_pages`, else raises `UnicodeError`. Each is one more way to misread an accent."""
    import chardet  # slow to import

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=(*_UNICODE, *code_pages))
    return io.TextIOWrapper(io.BytesIO(data), found["encoding"] or "utf-8")
