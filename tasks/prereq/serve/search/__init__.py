"""From a question to a page: a full-text index of the books and transcripts, and the concepts that a text names."""
