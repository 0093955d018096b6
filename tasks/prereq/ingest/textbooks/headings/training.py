"""Fit the heading classifier to books whose outlines say which lines are headings."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from prereq.core import sandbox
from prereq.core.errors import RejectedError, UserError
from prereq.core.settings.parser_options import Options
from prereq.ingest.textbooks.headings.classify import COLUMNS
from prereq.ingest.textbooks.headings.examples import Examples, read_examples
from prereq.ingest.textbooks.headings.features import FEATURES

_PARAMETERS = {
    "objective": "binary",
    "learning_rate": 0.12,
    "num_leaves": 10,
    "max_depth": 5,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.4,
    "lambda_l2": 5,
    "max_bin": 31,
    "monotone_constraints": [*FEATURES.values(), -1],
    "use_missing": False,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
    "verbosity": -1,
}
_ROUNDS = 80


def train(pdfs: Sequence[Path]) -> str:
    """A model from those of the books that can be read and have a good outline."""
    books = []
    for pdf in tqdm(pdfs, unit="book", disable=None):
        try:
            books.append(sandbox.call(partial(read_examples, pdf), pdf.name, sandbox.Limits(Options().max_seconds)))
        except (RejectedError, ChildProcessError) as error:
            logging.getLogger(__name__).warning("Skipped: %s", error)
    if not any(book.labels.any() for book in books):
        raise UserError("No book has bookmarks that point at its headings, so there is nothing to learn from.")
    return fit(books)


def fit(books: Sequence[Examples]) -> str:
    """The model, in LightGBM's text format."""
    import lightgbm

    rows, labels, weights = map(np.concatenate, zip(*books, strict=True))
    data = lightgbm.Dataset(rows, labels, weight=weights, feature_name=COLUMNS)
    return lightgbm.train(_PARAMETERS, data, _ROUNDS).model_to_string()
