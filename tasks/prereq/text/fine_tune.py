"""Tunes word vectors on a collection's own texts, by skip-gram as in Auto-req."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from prereq.core import hub
from prereq.core.cache import cached, fingerprint
from prereq.text.cosines import unit_rows
from prereq.text.phrases import tokens

VERSION = 1
LOCK_FACTOR = 0.2  # the share of each update that a pretrained vector takes
EPOCHS = 5
_LONGEST_SENTENCE = 1000  # gensim drops words past 10,000


def fine_tune(
    vocabulary: Sequence[str], vectors: NDArray[np.float32], texts: Sequence[str], seed: int = 0
) -> NDArray[np.float32]:
    """A unit row per word. A row of zeros is a word with no pretrained vector, which is learned at the full rate."""

    def build(out: Path) -> None:
        np.save(out / "vectors.npy", _tuned(vocabulary, vectors, texts, seed))

    key = fingerprint(VERSION, list(vocabulary), hashlib.sha256(vectors.tobytes()).hexdigest(), list(texts), seed)
    return np.load(cached(hub.USER_CACHE / "tuned" / key, build) / "vectors.npy")


def _tuned(
    vocabulary: Sequence[str], vectors: NDArray[np.float32], texts: Sequence[str], seed: int
) -> NDArray[np.float32]:
    from gensim.models import Word2Vec  # slow to import, and most runs do not tune

    rows = {word: row for row, word in enumerate(vocabulary)}
    sentences = []
    for text in texts:
        known = [word for word in tokens(text) if word in rows]
        sentences += [known[start : start + _LONGEST_SENTENCE] for start in range(0, len(known), _LONGEST_SENTENCE)]
    if not sentences:
        return vectors
    # A second worker would make the result depend on thread timing.
    model = Word2Vec(vector_size=vectors.shape[1], sg=1, min_count=1, workers=1, seed=seed)
    model.build_vocab(sentences)
    used = [rows[word] for word in model.wv.index_to_key]
    pretrained = vectors[used].any(axis=1)
    model.wv.vectors[pretrained] = vectors[used][pretrained]
    model.wv.vectors_lockf = np.where(pretrained, LOCK_FACTOR, 1).astype(np.float32)
    model.train(sentences, total_examples=len(sentences), epochs=EPOCHS)
    tuned = vectors.copy()
    tuned[used] = model.wv.vectors
    return unit_rows(tuned)
