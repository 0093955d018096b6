"""Turns texts into vectors, computing each only once per user."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from prereq import hub
from prereq.cache import file_digest, fingerprint
from prereq.settings.embedding import EmbeddingSettings
from prereq.text import word_vectors
from prereq.text.cosines import unit_rows

VERSION = 1
_SAVE_EVERY = 256  # texts, so that a killed run keeps most of its work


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
    """A digest that changes whenever the vectors would: a file or folder counts by its content."""
    path = Path(settings.model)
    if not path.exists():
        return fingerprint(VERSION, settings.model, settings.tokens)
    files = [path] if path.is_file() else [f for f in sorted([*path.glob("*"), *path.glob("*/*.json")]) if f.is_file()]
    digests = [_digest(file.resolve(), file.stat().st_ctime_ns, file.stat().st_size) for file in files]
    return fingerprint(VERSION, digests, settings.tokens)


@cache
def _digest(file: Path, changed: int, size: int) -> str:
    return file_digest(file)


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
    # Importing these takes seconds, which a cached call should not pay.
    from tqdm import tqdm

    from prereq.text.encoder import Encoder

    encoder = Encoder(hub.model_folder(settings.model), settings.tokens)
    with tqdm(total=len(texts), desc="Text vectors", unit="text", delay=5, disable=None) as progress:
        for start in range(0, len(texts), _SAVE_EVERY):
            part = texts[start : start + _SAVE_EVERY]
            yield part, encoder.encode(part)
            progress.update(len(part))
