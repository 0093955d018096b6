"""Auto-req's features (section 3.2.2). `prepare` reads each item once, and `pair_features` is matrix products."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from prereq.core.pairs import Floats, Pairs
from prereq.core.settings.root import Settings
from prereq.learn.models.autoreq.meanings import Meanings, Table, Vectors, meanings
from prereq.learn.models.autoreq.wording import Wording, wording
from prereq.learn.models.evidence import Items
from prereq.text.cosines import unit_rows

Ends = NDArray[np.int64]

THRESHOLDS = np.arange(1, 10, dtype=np.float32) / 10
PHRASE_WEIGHTS = 1.1 ** -np.arange(1, 11, dtype=np.float32)
BLOCK = 16_384  # pairs at a time, which bounds memory
AXES = 16  # principal axes of the titles, in an item's profile
_SPARSE_BLOCK = 2048  # fewer, as a long text has thousands of distinct words


@dataclass(frozen=True)
class Prepared:
    meanings: Meanings
    wording: Wording
    profile: Vectors  # what each item is like, whatever it is paired with


def prepare(items: Items, settings: Settings, corpus: Sequence[str] = ()) -> Prepared:
    """`corpus` is the text to tune word vectors on, if the settings ask for that."""
    meant, worded = meanings(items, settings, corpus), wording(items)
    return Prepared(meant, worded, _profile(items, meant, worded))


def pair_features(prepared: Prepared, pairs: Pairs) -> dict[str, Vectors]:
    """For each family of features, a row per pair. Pass at most about `BLOCK` pairs."""
    a, b = pairs.T
    forward, backward = _directed(prepared, a, b), _directed(prepared, b, a)
    meant, worded, profile = prepared.meanings, prepared.wording, prepared.profile
    tree = meant.taxonomy
    families = {
        "title": [_dots(meant.title, meant.title, a, b), _overlap(worded.title_tfidf, worded.title_tfidf, a, b)],
        "taxonomy": [_dots(tree.vectors, tree.vectors, part[a], part[b]) for part in tree.rows.T],
        **{family: [forward[family], backward[family], forward[family] - backward[family]] for family in forward},
        "content": [_overlap(worded.text.tfidf, worded.text.tfidf, a, b)],
        "profile": [profile[a], profile[b], profile[a] - profile[b]],
        "title_words": [worded.bag[a].toarray(), worded.bag[b].toarray()],
    }
    return {family: np.column_stack(columns).astype(np.float32, copy=False) for family, columns in families.items()}


def _directed(prepared: Prepared, a: Ends, b: Ends) -> dict[str, Vectors]:
    """How far item `b` speaks of item `a`."""
    meant, worded = prepared.meanings, prepared.wording
    to_phrases = _against(meant.title, meant.phrases, a, b)
    top_phrases = Table(meant.phrases.vectors, meant.phrases.rows[:, : len(PHRASE_WEIGHTS)])
    families = {
        family: [
            _entries(passages.titles, b, worded.title_column[a]),
            _overlap(worded.title_pieces, passages.pieces, a, b),
            _overlap(worded.title_tfidf, passages.tfidf, a, b),
            _dots(meant.title, sums, a, b),
        ]
        for family, passages, sums in [
            ("title_text", worded.text, meant.text_sum),
            ("title_opening", worded.lead, meant.lead_sum),
        ]
    }
    families["title_phrases"] = [
        to_phrases.sum(axis=1),
        to_phrases.max(axis=1),
        *((to_phrases > threshold).sum(axis=1, dtype=np.float32) for threshold in THRESHOLDS),
    ]
    families["title_taxonomy"] = [_against(meant.title, meant.taxonomy, a, b)]
    families["phrases"] = [_against(meant.phrase_sum, top_phrases, b, a) * PHRASE_WEIGHTS]
    return {family: np.column_stack(columns) for family, columns in families.items()}


def _profile(items: Items, meant: Meanings, worded: Wording) -> Vectors:
    """Not in the paper. How general an item is, and where it lies in the subject, tell which way a pair runs."""
    centred = meant.title - meant.title.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, -AXES:]
    columns = [
        centred @ axes,
        meant.title @ meant.title.mean(axis=0),
        meant.title @ unit_rows(meant.text_sum).mean(axis=0),
        (worded.text.titles > 0).sum(axis=0)[worded.title_column],
        (worded.text.titles > 0).sum(axis=1),
        worded.title_pieces @ (worded.text.pieces > 0).sum(axis=0),
        worded.title_pieces @ (worded.title_pieces > 0).sum(axis=0),
        list(map(len, items.titles)),
        list(map(len, items.texts)),
    ]
    return np.column_stack(columns).astype(np.float32)


def _dots(left: Vectors, right: Vectors, a: Ends, b: Ends) -> Floats:
    if not right.any():
        return np.zeros(len(a), np.float32)
    return np.einsum("ij,ij->i", left[a], right[b])


def _against(left: Vectors, table: Table, a: Ends, b: Ends) -> Vectors:
    """The dot products of `left[a]` with each of the vectors that `table` holds for `b`."""
    dots = np.zeros((len(a), table.rows.shape[1]), np.float32)
    for item, places in _grouped(b):
        if table.rows[item].any():
            dots[places] = left[a[places]] @ table.vectors[table.rows[item]].T
    return dots


def _grouped(ends: Ends) -> Iterator[tuple[int, Ends]]:
    order = np.argsort(ends, kind="stable")
    items, starts = np.unique(ends[order], return_index=True)
    return zip(items.tolist(), np.split(order, starts)[1:], strict=True)


def _overlap(left: csr_array, right: csr_array, a: Ends, b: Ends) -> Floats:
    dots = np.zeros(len(a), np.float32)
    for start in range(0, len(a), _SPARSE_BLOCK):
        block = slice(start, start + _SPARSE_BLOCK)
        dots[block] = left[a[block]].multiply(right[b[block]]).sum(axis=1)
    return dots


def _entries(matrix: csr_array, rows: Ends, columns: Ends) -> Floats:
    return matrix[rows, columns] if len(rows) else np.empty(0, np.float32)
