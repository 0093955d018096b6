"""Answers for learners and curriculum teams: which item is meant, what to learn, and why."""
