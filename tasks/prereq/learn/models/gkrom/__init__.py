"""GKROM (Zhang et al., AAAI 2025): one graph of concepts and documents, trained on three relations at once.

`graph`, `examples`, `network` and `learner` are the numeric core. `model` joins them to a collection's evidence.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prereq.core.settings.root import Settings
    from prereq.learn.models.evidence import Evidence, Outcome


def fit(evidence: "Evidence", settings: "Settings") -> "Outcome":
    from prereq.learn.models.gkrom import model  # here, so that the core can be imported without the text libraries

    return model.fit(evidence, settings)
