models:
  - name: close_calls
    description: Per dependent, the 20 likeliest prerequisites that no label settles.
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
        description: The default model's probability, calibrated for all pairs. At least 0.02.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
