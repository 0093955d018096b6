# What training wrote.
scores:
  - type: unexpected_rows_expectation
    description: Scores are probabilities
    unexpected_rows_query: >
      select * from {batch} where (score between 0 and 1 and overall between 0 and 1) is not true

models:
  - type: unexpected_rows_expectation
    description: Each level has one default model, and it is trained
    unexpected_rows_query: >
      select collection, level from {batch} group by collection, level
      having count(*) filter (where is_default and status = 'trained') <> 1
