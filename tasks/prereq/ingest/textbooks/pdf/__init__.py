"""Reads a PDF's text layer as styled lines."""
