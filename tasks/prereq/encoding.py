"""Turns the bytes of a user's file into text."""

from collections.abc import Sequence

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def decode(data: bytes, code_pages: Sequence[str]) -> str:
    """Unicode or one of `code_pages`, else `UnicodeError`. Each one more is another way to misread a lone accent."""
    import chardet  # slow to import

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=(*_UNICODE, *code_pages))
    return data.decode(found["encoding"] or "utf-8")
