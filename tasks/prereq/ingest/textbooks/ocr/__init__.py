"""Reads scanned pages as styled lines."""
