"""Reads a collection's sheets, books and videos into one set of tables."""
