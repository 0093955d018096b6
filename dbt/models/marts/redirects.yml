models:
  - name: redirects
    description: One row per id or name that a merge or a rename left behind, with the item that it leads to.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "`concept` or `resource`."
      - name: old_id
        data_type: varchar
        description: The id that the item had. Null where only its name changed.
      - name: old_name
        data_type: varchar
        description: The name that it had.
      - name: id
        data_type: varchar
        description: The id of the item that it leads to.
      - name: item
        data_type: varchar
        description: The name of that item.
