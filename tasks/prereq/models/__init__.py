"""Models that score pairs. They take arrays and know nothing of the home."""

from typing import Literal, get_args

ModelName = Literal["rules", "gkrom", "clickstream", "autoreq", "combined"]
MODELS: tuple[ModelName, ...] = get_args(ModelName)
