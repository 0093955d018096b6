"""Turns texts into vectors, computing each only once per user."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from prereq.core import hub
from prereq.core.cache import fingerprint
from prereq.core.code import code_digest
from prereq.core.progress import tracked
from prereq.core.settings.embedding import EmbeddingSettings
from prereq.core.threads import cores
from prereq.text import word_vectors
from prereq.text.cosines import unit_rows

_SAVE_EVERY = 256  # texts, so that a killed run keeps most of its work
_CHARACTERS_PER_TOKEN = 4  # in English, to estimate the time left


def embed(texts: Sequence[str], settings: EmbeddingSettings) -> NDArray[np.float32]:
    """A unit row per text, or zeros for a text with nothing to read."""
    # The empty text is always asked for, as its row gives the width when there is no other.
    texts = ["", *(text.strip() for text in texts)]
    keys = {text: hashlib.sha256(text.encode(errors="replace")).digest() for text in texts}
    with closing(_open_cache(settings)) as store:
        found = {}
        for text, key in keys.items():
            if row := store.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone():
                found[text] = row[0]
        if missing := sorted(keys.keys() - found.keys(), key=lambda text: (-len(text), text)):
            for part, vectors in _compute(missing, settings):
                new = {text: row.tobytes() for text, row in zip(part, unit_rows(vectors), strict=True)}
                with store:
                    store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", [(keys[t], new[t]) for t in new])
                found |= new
    return np.stack([np.frombuffer(found[text], np.float32) for text in texts])[1:]


def gist(title: str, text: str | None) -> str:
    """What stands for an item when its meaning is compared. Every step uses this one, so it is embedded once."""
    return f"{title}. {text[:2000]}" if text else title


def identity(settings: EmbeddingSettings) -> str:
    """A digest that changes whenever the vectors would."""
    code = code_digest("text/encoder.py", "text/word_vectors.py")
    return fingerprint(code, hub.revision(settings.model), settings.tokens)


def _open_cache(settings: EmbeddingSettings) -> sqlite3.Connection:
    folder = hub.USER_CACHE / "vectors"
    folder.mkdir(parents=True, exist_ok=True)
    store = sqlite3.connect(folder / f"{identity(settings)}.sqlite", timeout=600)
    store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL)")
    return store


def _compute(texts: list[str], settings: EmbeddingSettings) -> Iterator[tuple[list[str], NDArray[np.float32]]]:
    if Path(settings.model).is_file():
        wanted = {word for text in texts for word in word_vectors.tokens(text)}
        yield texts, word_vectors.average(texts, *word_vectors.read(Path(settings.model), wanted))
        return
    from prereq.text.encoder import encode  # slow to import, which a cached call should not pay

    revision = hub.revision(settings.model)
    parts = [texts[start : start + _SAVE_EVERY] for start in range(0, len(texts), _SAVE_EVERY)]
    longest = settings.tokens * _CHARACTERS_PER_TOKEN
    for part in tracked(parts, f"Computing {len(texts):,} text vectors", lambda part: min(len(part[0]), longest)):
        yield part, encode(part, settings, revision, cores())
