"""Settles which items a collection has: it gives each a lasting id, and applies the labels and corrections to them."""
