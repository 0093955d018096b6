"""A hand rule for when there are no labels: a prerequisite is related, drawn on, more basic and earlier."""

import numpy as np
from scipy.special import log_expit

from prereq.core.pairs import Floats
from prereq.learn.models.combined.matrices import Table, standard
from prereq.learn.models.combined.profile import Profile

_SIGNS_OF_BASIC = [
    "mention rank",
    "mentioned",
    "words drawn on",
    "common words",
    "short title",
    "basic gist",
    "context",
]
_WAYS_TO_DRAW_ON = ["uses link", "mentions' mentions", "neighbours' mentions", "mention walk"]


def generality(profile: Profile) -> Floats:
    """Each sign has one vote. Names alone say less than texts do, which leaves directions less sure."""
    votes = np.mean([standard(profile.traits[name]) for name in _SIGNS_OF_BASIC], axis=0)
    return votes * (1 + np.mean([bool(text) for text in profile.items.texts])) / 2


def prior(table: Table) -> Floats:
    """Log-odds over all pairs: the chance that the two belong together, times the chance that this one comes first."""
    pairs, directed, basic = table.pairs, table.directed, table.traits["generality"]
    related = np.mean(list(table.alike.values()), axis=0)
    drawn = np.sqrt(np.mean([directed[name] for name in _WAYS_TO_DRAW_ON], axis=0))
    across = 6 * directed.get("other level", 0)
    together = -3 + 4 * related + 5 * drawn + across + 0.5 * basic[pairs.first] + 3 * directed["soon after"]
    ahead = 2 * basic[pairs.first] + 5 * drawn + across + 4 * (directed["later in series"] + directed["later grade"])
    log_chance = log_expit(together) + log_expit(ahead - ahead[pairs.reverse])
    return (log_chance - np.log1p(-np.exp(log_chance).clip(max=0.999))).astype(np.float32)
