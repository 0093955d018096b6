"""Cuts lectures into topics, and finds the passage in which each concept is explained."""
