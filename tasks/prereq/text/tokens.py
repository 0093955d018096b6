"""Cuts texts into words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.text.names import match_key

_WORD = re.compile(r"\w+")


def words(text: str) -> list[str]:
    """The words of the text's `match_key`, so that "Vectors" finds "vector"."""
    return _WORD.findall(match_key(unicodedata.normalize("NFKC", text)))


@dataclass(frozen=True)
class Tokens:
    """The tokens of many texts, end to end, as numbers. An archive has tens of millions."""

    vocabulary: list[str]  # in order of first use
    numbers: NDArray[np.int32]
    starts: NDArray[np.int64]  # of each text, and last where they all end

    @classmethod
    def of(cls, lists: Iterable[Sequence[str]]) -> "Tokens":
        return cls._numbered(pa.array(list(lists), pa.large_list(pa.large_string())))

    @classmethod
    def read(cls, texts: Sequence[str]) -> "Tokens":
        """The `words` of each text. What stands between spaces is read only once, however often it comes."""
        pieces = cls._numbered(pc.utf8_split_whitespace(pa.array(texts, pa.large_string())))
        return pieces.replaced(words)

    @classmethod
    def _numbered(cls, lists: pa.Array) -> "Tokens":
        coded = lists.values.dictionary_encode()
        return cls(coded.dictionary.to_pylist(), coded.indices.to_numpy(), lists.offsets.to_numpy().astype(np.int64))

    def replaced(self, by: Callable[[str], Sequence[str]]) -> "Tokens":
        """Each token gives way to any number of others."""
        new = Tokens.of(map(by, self.vocabulary))
        taken = pa.LargeListArray.from_arrays(new.starts, new.numbers).take(self.numbers)
        return Tokens(new.vocabulary, taken.values.to_numpy(), taken.offsets.to_numpy()[self.starts])

    def __add__(self, more: "Tokens") -> "Tokens":
        numbers = np.concatenate([self.numbers, more.numbers + len(self.vocabulary)])
        starts = np.concatenate([self.starts[:-1], more.starts + len(self.numbers)])
        return Tokens(self.vocabulary + more.vocabulary, numbers, starts).replaced(lambda token: [token])

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def rows(self) -> NDArray[np.int32]:
        """The text that each token is in."""
        return np.arange(len(self), dtype=np.int32).repeat(self.lengths)

    def counts(self) -> csr_array:
        """How often each text (row) has each token."""
        ones = np.ones(len(self.numbers), np.float32)
        return csr_array((ones, (self.rows(), self.numbers)), (len(self), len(self.vocabulary)))
