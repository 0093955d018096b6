models:
  - name: sections
    description: One row per heading of a textbook.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, file, position]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: resource
        data_type: varchar
        description: "{{ doc('resource') }}"
      - name: file
        data_type: varchar
        description: "{{ doc('file') }}"
      - name: position
        data_type: integer
        description: The place of the section in its file, from 1.
      - name: level
        data_type: integer
        description: The depth of the heading, 1 for the top.
      - name: number
        data_type: varchar
        description: The number printed in the heading.
      - name: title
        data_type: varchar
        description: The heading.
      - name: chapter
        data_type: varchar
        description: The chapter that holds the section.
      - name: section
        data_type: varchar
        description: The second-level heading at or above it.
      - name: subsection
        data_type: varchar
        description: The third-level heading at or above it.
      - name: page
        data_type: integer
        description: "{{ doc('page') }}"
      - name: last_page
        data_type: integer
        description: "{{ doc('last_page') }}"
      - name: text
        data_type: varchar
        description: The body, up to the next heading.
      - name: kind
        data_type: varchar
        description: "`teaching`, `summary`, `exercises`, `answers`, `front_matter`, `glossary` or `index`. Only the first is a resource."
      - name: printed_page
        data_type: varchar
        description: "{{ doc('printed_page') }}"
      - name: printed_last_page
        data_type: varchar
        description: "{{ doc('printed_last_page') }}"
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
