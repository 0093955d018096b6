"""The names of the models that score pairs."""

from typing import Literal, get_args

ModelName = Literal["rules", "gkrom", "clickstream", "autoreq", "combined"]
MODELS: tuple[ModelName, ...] = get_args(ModelName)
