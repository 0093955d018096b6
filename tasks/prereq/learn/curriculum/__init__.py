"""A model-written reference curriculum, from kindergarten to a first degree, and its use as evidence."""
