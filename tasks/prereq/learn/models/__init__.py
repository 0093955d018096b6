"""Models that score pairs. They take arrays and know nothing of the home."""
