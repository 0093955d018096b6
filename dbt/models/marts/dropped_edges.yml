models:
  - name: dropped_edges
    description: One row per edge that was left out because it conflicts with stronger evidence.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, prerequisite, dependent]}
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
      - name: score
        data_type: double
        description: The score that the edge would have had.
      - name: origin
        data_type: varchar
        description: "`given` or `predicted`."
      - name: reason
        data_type: varchar
        description: The conflict, in words.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
