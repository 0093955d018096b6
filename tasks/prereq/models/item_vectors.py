"""One vector per item, from its title and its text."""

import numpy as np
from numpy.typing import NDArray

from prereq.models.evidence import Items
from prereq.models.teaching import gists
from prereq.settings.embedding import EmbeddingSettings
from prereq.text.cosines import unit_rows
from prereq.text.vectors import embed


def item_vectors(items: Items, settings: EmbeddingSettings) -> NDArray[np.float32]:
    """The title is also embedded alone, so that a long text does not drown it."""
    titles, wholes = np.split(embed([*items.titles, *gists(items)], settings), 2)
    return unit_rows(titles + wholes)
