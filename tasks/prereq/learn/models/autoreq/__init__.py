"""Auto-req (Thareja et al., 2023): tree ensembles on how alike the titles and texts of two items are."""

from prereq.learn.models.autoreq.model import fit

__all__ = ["fit"]
