models:
  - name: spellings
    description: One row per way in which an item may be typed. The macros find items by these.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, item, spelling]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "`concept` or `resource`."
      - name: item
        data_type: varchar
        description: The concept or resource.
      - name: item_id
        data_type: varchar
        description: "{{ doc('item_id') }}"
      - name: spelling
        data_type: varchar
        description: Its name, id, title or alias, or a name or id that it once had.
      - name: is_name
        data_type: boolean
        description: Whether the spelling is its present name or id, which outranks the others.
      - name: match_key
        data_type: varchar
        description: "The spelling as `uninflect_name(fold_name(spelling))` gives it: without case, typography or plurals."
