"""Reaches a language model by a server or batch files, and turns the graph that it wrote into tables."""
