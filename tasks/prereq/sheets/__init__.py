"""Reads spreadsheets and delimited text as people save them."""
