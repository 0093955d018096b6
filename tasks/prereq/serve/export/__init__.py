"""The graph in formats that other systems read."""
