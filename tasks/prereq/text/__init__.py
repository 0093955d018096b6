"""What models know about texts: vectors, mentions and key phrases."""
