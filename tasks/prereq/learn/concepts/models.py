"""The two fitted models: which phrases are concepts, and which passages teach them."""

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

Columns = dict[str, NDArray]


@dataclass(frozen=True)
class Classifier:
    booster: lightgbm.Booster

    def predict(self, columns: Columns) -> NDArray[np.float64]:
        if self.booster.feature_name() != list(columns):
            raise UserError("The concept model was fitted on other features. Fit it with `prereq train-concepts`.")
        return np.asarray(self.booster.predict(matrix(columns), num_threads=1))


@dataclass(frozen=True)
class Models:
    concepts: Classifier
    lessons: Classifier

    def to_bytes(self) -> bytes:
        texts = {name: model.booster.model_to_string() for name, model in vars(self).items()}
        return gzip.compress(json.dumps(texts).encode(), mtime=0)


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
    return Models(*(Classifier(lightgbm.Booster(model_str=texts[name])) for name in ("concepts", "lessons")))
