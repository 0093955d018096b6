"""Who decides: lays labels and teachers' corrections over a collection's items and over the draft of its graph.

Nothing here depends on when or where it runs. A run and the editor call the same functions, in `rule.py`.
"""
