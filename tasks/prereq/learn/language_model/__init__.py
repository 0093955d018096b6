"""A language model as a first reviewer. Its answers are evidence, never labels."""
