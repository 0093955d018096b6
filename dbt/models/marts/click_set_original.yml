models:
  - name: click_set_original
    description: >-
      One row per directly clicked pair with a given label. Where the labels list only positives, the other
      clicked pairs of labelled concepts are the 0s. Join `click_features` for the features.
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
