models:
  - name: held_out
    description: One row per held-out pair and model, scored before the model saw its label.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, prerequisite, dependent, model, holdout]}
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
      - name: model
        data_type: varchar
        description: "{{ doc('model') }}"
      - name: holdout
        data_type: varchar
        description: "{{ doc('holdout') }}"
      - name: label
        data_type: integer
        description: "{{ doc('label') }}"
      - name: score
        data_type: double
        description: The model's probability.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
