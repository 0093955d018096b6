"""Loads Wikipedia's clickstream and links concepts to articles."""
