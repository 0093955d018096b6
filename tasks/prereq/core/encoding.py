"""Turns the bytes of a user's file into text."""

import io
from typing import TextIO

# Windows-1252 is by far the commonest code page. Unweighted, English with one curly quote often passes for another.
_PRIORS = {"Windows-1252": 2}


def open_text(data: bytes) -> TextIO:
    """Reading raises `UnicodeError` if the bytes are no text."""
    import chardet  # slow to import

    guesses = chardet.detect_all(data, ignore_threshold=True, max_bytes=len(data) + 1)
    best = max(guesses, key=lambda guess: guess["confidence"] * _PRIORS.get(guess["encoding"] or "", 1))
    return io.TextIOWrapper(io.BytesIO(data), best["encoding"] or "utf-8")
