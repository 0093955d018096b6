# A month of the clickstream, as loaded.
clicks:
  - {type: expect_column_min_to_be_between, column: "n", min_value: 0, description: No count is negative}
  - type: unexpected_rows_expectation
    description: Every row names both ends
    unexpected_rows_query: select * from {batch} where prev is null or curr is null or "n" is null
