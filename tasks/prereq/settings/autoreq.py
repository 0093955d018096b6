"""The [autoreq] table of prereq.toml."""

from typing import Literal

from pydantic import Field

from prereq.settings.section import Section

Classifier = Literal["extra_trees", "lightgbm", "svc_forest"]


class AutoreqSettings(Section):
    classifiers: tuple[Classifier, ...] = Field(
        ("extra_trees", "lightgbm", "svc_forest"), min_length=1, description="Those that cross-validation chooses from"
    )
    trees: int = Field(100, ge=10, le=5000, description="Trees in the chosen classifier")
    fine_tune: bool = Field(False, description="Tune word vectors on the collection's textbooks and other texts")
