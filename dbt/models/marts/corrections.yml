models:
  - name: corrections
    description: One row per row of a corrections sheet, as it was typed. `label_problems` lists those that could not be followed.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, sequence]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: action
        data_type: varchar
        description: What is to be done, such as `rename` or `deny`.
      - name: level
        data_type: varchar
        description: "`concept` or `resource`."
      - name: item
        data_type: varchar
        description: The item that it is done to.
      - name: to
        quote: true
        data_type: varchar
        description: The new name, or the other item, where the action takes one.
      - name: reviewer
        data_type: varchar
        description: Who made the correction.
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
      - name: sequence
        data_type: integer
        description: The row's place among all rows of the collection's sheets in `reviews/`, oldest first.
      - name: start
        data_type: varchar
        description: The time at which a pinned lesson starts, as typed.
      - name: end
        quote: true
        data_type: varchar
        description: The time at which it ends, as typed.
      - name: page
        data_type: varchar
        description: The page on which a pinned lesson starts, as typed.
