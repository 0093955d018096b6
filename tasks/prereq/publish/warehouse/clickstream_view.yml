models:
  - name: clickstream
    description: One row per wiki, month and pair of referrer and article. A view over Parquet files in the home.
    columns:
      - {name: wiki, data_type: varchar, description: "The wiki, such as `enwiki`."}
      - {name: month, data_type: varchar, description: "The month, as YYYY-MM."}
      - {name: prev, data_type: varchar, description: "The article that readers came from, or an `other-*` referrer."}
      - {name: curr, data_type: varchar, description: The article that they went to.}
      - {name: type, data_type: varchar, description: "`link`, `external` or `other`."}
      - {name: "n", data_type: bigint, description: How many times. Wikimedia leaves out counts under 10.}
