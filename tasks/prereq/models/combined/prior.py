"""A hand rule for when there are no labels: a prerequisite is related, drawn on, more basic and earlier."""

import numpy as np
from scipy.special import log_expit

from prereq.models.combined.matrices import Columns, PairSet, standard
from prereq.models.combined.profile import Profile
from prereq.models.evidence import Floats

_SIGNS_OF_BASIC = ["mention rank", "mentioned", "in titles", "common words", "short title", "basic gist", "context"]


def generality(profile: Profile) -> Floats:
    """Each sign has one vote. A sign that the collection lacks abstains, which leaves directions less sure."""
    return np.mean([standard(profile.traits[name]) for name in _SIGNS_OF_BASIC], axis=0)


def prior(profile: Profile, pairs: PairSet, text: Columns) -> Floats:
    """Log-odds over all pairs."""
    basic = generality(profile)
    related = np.mean([text[f"{name} cosine"] for name in profile.views], axis=0)
    drawn = np.sqrt(
        (
            text["uses link"]
            + 2 * text["mentions' mentions"]
            + 2 * text["neighbours' mentions"]
            + 2 * text["mention walk"]
        )
        / 7
    )
    lead = 2 * (basic[pairs.first] - basic[pairs.second]) + 5 * (drawn - drawn[pairs.reverse])
    gap = np.nan_to_num(text.get("steps later", 0.0))
    lead = lead + 4 * np.sign(gap)
    close = np.where(gap, 3 / np.sqrt(np.abs(gap).clip(min=1)), 0)
    log_chance = log_expit(-3.5 + 6 * related + 5 * drawn + 0.5 * basic[pairs.first] + close) + log_expit(lead)
    return log_chance - np.log1p(-np.exp(log_chance).clip(max=0.999))
