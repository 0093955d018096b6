prereq:
  target: build
  outputs:
    build:
      type: duckdb
      path: warehouse.duckdb  # in the working folder, since a path that changed would make dbt parse the project again
      threads: 1  # DuckDB spreads each query over the cores itself
