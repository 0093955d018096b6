"""Text vectors as the mean of word vectors, such as GloVe's."""

import re
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from prereq.core.errors import UserError

MAX_BYTES = 32 << 30  # GloVe's largest file has 5.6 GB
MAX_LINES = 10_000_000
MAX_WIDTH = 4096
MAX_LINE = 1 << 20  # bytes; a line of 300 numbers has about 3,000
_WORD = re.compile(r"[^\W_]+")


def tokens(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def read(path: Path, wanted: Container[str]) -> tuple[dict[str, int], NDArray[np.float32]]:
    """The wanted words of a GloVe or word2vec text file, as each word's row and the rows.

    Only their numbers are parsed, so a file of gigabytes takes seconds and little memory. Such files list common words
    first, so a word's first spelling, in any case, is the one that counts.
    """
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is over the limit of {MAX_BYTES >> 30} GiB for word vectors")
    vocabulary: dict[str, int] = {}
    rows: list[NDArray[np.float64]] = []
    width = 0
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), b""), 1):
            if number > MAX_LINES:
                raise UserError(f"{path} is over the limit of {MAX_LINES:,} lines for word vectors")
            try:
                if len(line) == MAX_LINE:
                    raise ValueError(f"it is over {MAX_LINE:,} bytes long")
                word, _, rest = line.decode().removeprefix("\ufeff").strip().partition(" ")
                if not word or (number == 1 and word.isdigit() and rest.isdigit()):  # word2vec's header
                    continue
                width = width or len(_numbers(rest.split(), len(rest.split())))
                word = word.lower()
                # More fields than the width mean a phrase with spaces in it, as in GloVe's largest file.
                if word in wanted and word not in vocabulary and len(rest.split()) <= width:
                    vocabulary[word] = len(rows)
                    rows.append(_numbers(rest.split(), width))
            except ValueError as error:
                raise UserError(f"{path}, line {number}, is not a word and its vector in text: {error}") from error
    if not width:
        raise UserError(f"{path} holds no word vectors")
    return vocabulary, np.array(rows, np.float32).reshape(-1, width)


def average(texts: Sequence[str], vocabulary: Mapping[str, int], vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean of each text's known words, or zeros where it has none."""
    means = np.zeros((len(texts), vectors.shape[1]), np.float32)
    for row, text in enumerate(texts):
        if known := [vocabulary[word] for word in tokens(text) if word in vocabulary]:
            means[row] = vectors[known].mean(axis=0)
    return means


def _numbers(fields: list[str], width: int) -> NDArray[np.float64]:
    if width > MAX_WIDTH:
        raise ValueError(f"it is over the limit of {MAX_WIDTH:,} numbers")
    numbers = np.array(fields, np.float64)
    if not fields or len(fields) != width or not (np.abs(numbers) < 1e9).all():
        raise ValueError(f"expected {width or 'some'} finite numbers")
    return numbers
