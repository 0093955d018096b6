# The labels and splits that training reads.
labels:
  - type: expect_column_values_to_be_in_set
    description: Every label is in a known split
    column: split
    value_set: [train, validation, test]
  - type: unexpected_rows_expectation
    description: A pair has one label, and is not an item with itself
    unexpected_rows_query: >
      select collection, level, prerequisite, dependent from {batch}
      group by collection, level, prerequisite, dependent having count(*) > 1 or prerequisite = dependent
  - type: unexpected_rows_expectation
    description: A pair and its reverse share a split and a fold
    unexpected_rows_query: >
      select collection, level, least(prerequisite, dependent) as one, greatest(prerequisite, dependent) as other
      from {batch} group by collection, level, one, other having min(split) <> max(split) or min(fold) <> max(fold)
  - type: unexpected_rows_expectation
    description: Implied labels are 1 and sampled labels are 0
    unexpected_rows_query: select * from {batch} where (origin, label) in (('implied', 0), ('sampled', 1))
