"""A typed function for each Airflow task, in a module of the task's name.

A step on collections begins by asking the step before it which of them got through. In a run that is a look-up. When
a task is cleared after a mend, it redoes whatever the mend has made stale.
"""
