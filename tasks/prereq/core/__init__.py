"""The home, settings, the cache, files and errors. Every other package may import these."""
