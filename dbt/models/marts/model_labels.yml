models:
  - name: model_labels
    description: One row per pair that a language model was asked about. These are model-labelled, and never count as given labels.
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
      - name: label
        data_type: integer
        description: 1 where the model picked it as a direct prerequisite, else 0.
      - name: model
        data_type: varchar
        description: The name of the language model.
      - name: quotation
        data_type: varchar
        description: The words of the material that it cited, if they were found there.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
