"""The [autoreq] table of prereq.toml."""

from typing import Literal, get_args

from pydantic import Field

from prereq.core.settings.section import Section

Classifier = Literal["extra_trees", "lightgbm", "svc_forest"]


class AutoreqSettings(Section):
    classifiers: tuple[Classifier, ...] = Field(
        default=get_args(Classifier), min_length=1, description="Those that cross-validation chooses from"
    )
    trees: int = Field(default=100, ge=10, le=5000, description="Trees in the chosen classifier")
    fine_tune: bool = Field(default=False, description="Tune word vectors on the collection's texts")
