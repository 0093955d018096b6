"""One vector per item, from its title and its text."""

import numpy as np
from numpy.typing import NDArray

from prereq.core.settings.embedding import EmbeddingSettings
from prereq.learn.models.evidence import Items
from prereq.text.cosines import unit_rows
from prereq.text.mentions import Names
from prereq.text.vectors import embed, gist


def names_of(items: Items) -> Names:
    return Names([[title, *aliases] for title, aliases in zip(items.titles, items.aliases, strict=True)])


def gists(items: Items) -> list[str]:
    """What stands for each item when its meaning is compared with another's."""
    return list(map(gist, items.titles, items.texts))


def item_vectors(items: Items, settings: EmbeddingSettings) -> NDArray[np.float32]:
    """The title is also embedded alone, so that a long text does not drown it."""
    titles, wholes = np.split(embed([*items.titles, *gists(items)], settings), 2)
    return unit_rows(titles + wholes)
