"""Turns textbook PDFs into sections."""
