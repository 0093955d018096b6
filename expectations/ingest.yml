# A collection, as read from its sheets, books and recordings.
concepts:
  - {type: expect_column_values_to_not_be_null, column: concept, description: Every concept has a name}
  - type: expect_compound_columns_to_be_unique
    description: No concept is listed twice
    column_list: [collection, concept]

resources:
  - type: unexpected_rows_expectation
    description: Every resource has a name of its own
    unexpected_rows_query: >
      select collection, resource from {batch} group by collection, resource having count(*) > 1 or resource is null

given_labels:
  - {type: expect_column_values_to_be_in_set, column: label, value_set: [0, 1], description: A label is 0 or 1}
  - type: unexpected_rows_expectation
    description: Labels name listed items
    unexpected_rows_query: >
      select collection, level, unnest([prerequisite, dependent]) as item from {batch}
      except (
        select collection, 'concept', concept from concepts
        union all select collection, 'resource', resource from resources
      )

transcripts:
  - type: unexpected_rows_expectation
    description: A segment does not end before it starts
    unexpected_rows_query: select * from {batch} where "end" < start or start < 0
