"""Makes a book of pages: what is left out, and in what order the rest is read."""
