"""Immutable releases: what they record, and how one goes live."""
