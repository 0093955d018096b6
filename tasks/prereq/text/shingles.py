"""A text as its set of shingles, the hashes of its runs of three words. The smallest are a fair sample: its sketch."""

import re
import unicodedata
import zlib

import numpy as np
from numpy.typing import NDArray

from prereq.core.rows import Row

_SKETCH = 64


def shingles(text: str | None) -> NDArray[np.int64]:
    """Releases store these, so the recipe must never change."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", text or "").casefold())
    codes = np.array([*map(zlib.crc32, map(str.encode, words)), *[0] * (3 - len(words) if words else 0)], np.uint64)
    mixed = np.zeros(max(len(codes) - 2, 0), np.uint64)
    for offset in range(3):
        mixed = (mixed ^ codes[offset : offset + len(mixed)]) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return np.unique(mixed.view(np.int64))


def sketch(text: str | None) -> Row:
    """What is kept of a text, to know it again."""
    hashes = shingles(text)
    return {"shingles": len(hashes), "sketch": hashes[:_SKETCH].tolist()}
