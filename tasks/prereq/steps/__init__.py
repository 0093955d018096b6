"""A typed function for each Airflow task. No step calls another: only the DAG holds their order.

A step on collections takes those that have the result it reads (`collection.passed`), and records a result of its own
for each (`results.advance`).
"""
