"""Fits the models of a collection and measures them on held-out labels."""
