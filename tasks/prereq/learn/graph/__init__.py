"""Turns labels and scores into a graph with no cycle and no implied edge."""
