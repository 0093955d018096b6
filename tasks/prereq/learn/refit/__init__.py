"""Fits every model that prereq ships, from books with their authors' terms and their whole graphs."""
