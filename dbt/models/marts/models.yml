models:
  - name: models
    description: One row per model and level of a collection.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, model]}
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
      - name: status
        data_type: varchar
        description: "`trained`, or `fallback` where `rules` answers in its place."
      - name: note
        data_type: varchar
        description: Why the model fell back, or what it chose.
      - name: is_default
        data_type: boolean
        description: Whether this model draws the edges and answers `prereq score`.
      - name: background
        data_type: double
        description: The score of a pair that has neither a stored score nor factors.
      - name: coverage
        data_type: double
        description: The share of known direct edges that are among the candidates.
      - name: topped_up
        data_type: integer
        description: How many resources the collection has gained since its models were last trained on all of it.
      - name: behind
        data_type: integer
        description: How many changes to labels and corrections went live before the model was trained on them. 0 after a full training.
