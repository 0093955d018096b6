"""The navigation model of Sayyadiharikandeh et al. (2019): one of four classifiers on a pair's click features."""

from prereq.learn.models.clickstream.model import fit

__all__ = ["fit"]
