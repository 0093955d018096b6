models:
  - name: reviews
    description: One row per verdict in a review sheet.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, prerequisite, dependent, sequence]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "{{ doc('level') }}"
      - name: prerequisite
        data_type: varchar
        description: "{{ doc('prerequisite') }}"
      - name: dependent
        data_type: varchar
        description: "{{ doc('dependent') }}"
      - name: label
        data_type: integer
        description: "{{ doc('label') }}"
      - name: reviewer
        data_type: varchar
        description: Who gave the verdict.
      - name: reviewed_on
        data_type: date
        description: When, if the sheet says.
      - name: note
        data_type: varchar
        description: The reviewer's note.
      - name: file
        data_type: varchar
        description: "{{ doc('file') }}"
      - name: row_number
        data_type: integer
        description: "{{ doc('row_number') }}"
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
      - name: sequence
        data_type: integer
        description: The row's place among all rows of the collection's sheets in `reviews/`, oldest first.
