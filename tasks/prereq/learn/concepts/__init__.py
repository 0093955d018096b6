"""Finds the concepts in teaching material, and where each is taught."""
