"""Cuts the short passages that a language model is shown."""

import re

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])|\n")


def sentences(text: str) -> list[str]:
    return [sentence for part in _SENTENCE_END.split(text) if (sentence := part.strip())]


def opening(text: str, characters: int) -> str:
    """Whole words, unless the script has no spaces."""
    plain = " ".join(text[: 2 * characters].split())
    return plain if len(plain) <= characters else plain[:characters].rsplit(" ", 1)[0]
