"""The default model: labels, texts, order, clicks and the other level, weighed together."""

from prereq.learn.models.combined.levels import fit

__all__ = ["fit"]
