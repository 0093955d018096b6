"""Fits the networks that need no labels, on collections that are made up from the reference curriculum."""
