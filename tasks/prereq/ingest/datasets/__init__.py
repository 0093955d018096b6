"""Fetches public data sets as collections."""
