"""prereq.toml: a module for each of its tables."""
