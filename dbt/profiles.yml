prereq:
  target: build
  outputs:
    build:
      type: duckdb
      path: "{{ env_var('PREREQ_BUILD_DATABASE', ':memory:') }}"
      threads: 1  # DuckDB spreads each query over the cores itself
