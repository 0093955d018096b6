"""Books that state their own structure. Each format becomes HTML, which `reader.py` reads."""
