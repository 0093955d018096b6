"""Finds a book's headings, from its bookmarks or with a classifier."""
