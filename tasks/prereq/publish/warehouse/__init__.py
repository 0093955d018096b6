"""Builds tables with dbt, and the DuckDB file that holds them."""
