"""Times the text vectors of books' sections beside sentence-transformers, at its defaults and the same length.

    python benchmarks/vectors.py BOOK.pdf...

Times leave out imports and loading the model. prereq's include writing its cache, which starts empty.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np


def timed(name: str, encode: Callable[[list[str]], np.ndarray], texts: list[str]) -> np.ndarray:
    encode(["A text to load the model with"])
    started = time.perf_counter()
    vectors = encode(texts)
    print(f"{name:24}{len(texts) / (time.perf_counter() - started):6.0f} texts/s")
    return vectors


def main(books: list[Path]) -> None:
    from sentence_transformers import SentenceTransformer

    from prereq.core.settings.embedding import EmbeddingSettings
    from prereq.core.settings.parser_options import Options
    from prereq.ingest.textbooks.step import read_sections
    from prereq.text.vectors import embed, gist

    sections = [section for book in books for section in read_sections(book, Options())]
    texts, settings = list({gist(each.title, each.text): None for each in sections if each.text}), EmbeddingSettings()
    peer = SentenceTransformer(settings.model, device="cpu")
    peer.max_seq_length = settings.tokens
    print(f"{len(texts):,} sections")
    ours = timed("prereq", lambda texts: embed(texts, settings), texts)
    theirs = timed("sentence-transformers", peer.encode, texts)
    print(f"The lowest cosine between the two is {(ours * theirs).sum(axis=1).min():.4f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.setdefault("HF_HOME", str(Path.home() / ".cache/huggingface"))
        os.environ |= {"XDG_CACHE_HOME": scratch, "CUDA_VISIBLE_DEVICES": ""}
        main([Path(name) for name in sys.argv[1:]])
