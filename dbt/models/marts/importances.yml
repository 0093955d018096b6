models:
  - name: importances
    description: One row per feature of a model.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, model, feature]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "{{ doc('level') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('model') }}"
      - name: feature
        data_type: varchar
        description: The feature or family of features.
      - name: importance
        data_type: double
        description: How much the model relies on it. Compare only within a model.
