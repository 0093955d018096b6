models:
  - name: item_folds
    description: One row per concept or resource, with the fold in which all its labels are held out.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, item]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "{{ doc('level') }}"
      - name: item
        data_type: varchar
        description: The concept or resource.
      - name: fold
        data_type: integer
        description: "{{ doc('fold') }}"
      - name: item_id
        data_type: varchar
        description: "{{ doc('item_id') }}"
