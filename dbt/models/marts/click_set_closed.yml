models:
  - name: click_set_closed
    description: >-
      `click_set_original` with a 1 for each clicked pair that a chain of labels implies.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, prerequisite, dependent]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: prerequisite
        data_type: varchar
        description: "{{ doc('prerequisite') }}"
      - name: dependent
        data_type: varchar
        description: "{{ doc('dependent') }}"
      - name: label
        data_type: integer
        description: "{{ doc('label') }}"
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
