"""Concepts, lessons, models and the graph."""
