"""Great Expectations, run inside DuckDB."""
