# The tables that are about to be published.
edges:
  - type: expect_column_values_to_be_between
    description: An edge's score is a probability
    column: score
    min_value: 0
    max_value: 1
  - type: unexpected_rows_expectation
    description: No edge is doubled, reversed or a self-loop
    unexpected_rows_query: >
      select collection, level, least(prerequisite, dependent) as one, greatest(prerequisite, dependent) as other
      from {batch} group by collection, level, one, other having count(*) > 1 or one = other
  - type: unexpected_rows_expectation
    description: No edge is denied by a given label
    unexpected_rows_query: >
      select * from {batch}
      semi join (from labels where origin = 'given' and label = 0) using (collection, level, prerequisite, dependent)
