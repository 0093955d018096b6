"""The three fitted models: which sentences define a phrase, which phrases are concepts, and which passages teach."""

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import lightgbm
import numpy as np
from numpy.typing import NDArray

from prereq.core.errors import UserError

SHIPPED = Path(__file__).with_name("fitted.json.gz")

_OUTDATED = "The concept model was fitted on other features. Fit it with `prereq train-concepts`."

Columns = dict[str, NDArray]


@dataclass(frozen=True)
class Classifier:
    booster: lightgbm.Booster

    def predict(self, columns: Columns) -> NDArray[np.float64]:
        if self.booster.feature_name() != list(columns):
            raise UserError(_OUTDATED)
        return np.asarray(self.booster.predict(matrix(columns), num_threads=1))


@dataclass(frozen=True)
class Definitions:
    """A logistic regression, as a book has too many uses of phrases for trees."""

    weights: dict[str, float]  # of each cue
    intercept: float

    def merit(self, cues: Columns) -> NDArray[np.float64]:
        """The log-odds that each use is the one that defines a term. A title says nothing of what it means."""
        if self.weights.keys() != cues.keys():
            raise UserError(_OUTDATED)
        merit = np.full(len(cues["within_title"]), self.intercept, np.float32)
        for name, weight in self.weights.items():
            merit += np.float32(weight) * cues[name]
        return np.where(cues["within_title"], self.intercept, merit).astype(np.float64)


@dataclass(frozen=True)
class Models:
    definitions: Definitions
    concepts: Classifier
    lessons: Classifier

    def to_bytes(self) -> bytes:
        texts = {"concepts": self.concepts.booster.model_to_string(), "lessons": self.lessons.booster.model_to_string()}
        return gzip.compress(json.dumps(texts | {"definitions": vars(self.definitions)}).encode(), mtime=0)


def load_models(file: Path | None = None) -> Models:
    try:
        return _parsed((file or SHIPPED).read_bytes())
    except (OSError, EOFError, ValueError, LookupError, TypeError, lightgbm.basic.LightGBMError) as error:
        raise UserError(f"{file} is not a usable model ({error}). Make one with `prereq train-concepts`.") from error


def matrix(columns: Mapping[str, NDArray]) -> NDArray[np.float32]:
    return np.array(list(columns.values()), np.float32).T


@cache
def _parsed(content: bytes) -> Models:
    texts = json.loads(gzip.decompress(content))
    trees = (Classifier(lightgbm.Booster(model_str=texts[name])) for name in ("concepts", "lessons"))
    return Models(Definitions(**texts["definitions"]), *trees)
