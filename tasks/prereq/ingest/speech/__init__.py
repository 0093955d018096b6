"""Turns recordings and captions into timed segments."""
