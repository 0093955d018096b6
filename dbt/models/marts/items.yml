models:
  - name: items
    description: One row per concept or resource, with its depth in the graph.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, id]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "`concept` or `resource`."
      - name: item
        data_type: varchar
        description: The concept or resource, spelt as in the user's list.
      - name: title
        data_type: varchar
        description: A resource's title, or else the item's name.
      - name: summary
        data_type: varchar
        description: The opening of its description or text.
      - name: aliases
        data_type: varchar[]
        description: Other names of a concept.
      - name: depth
        data_type: integer
        description: How many edges the longest chain that ends here has. Sorting by it gives a learning order.
      - name: id
        data_type: varchar
        description: "{{ doc('id') }}"
      - name: status
        data_type: varchar
        description: Who wrote its list in `needs`. It is our own models' `draft`, a `language_model`'s, or `approved` by a teacher.
      - name: is_assumed
        data_type: boolean
        description: Whether learners arrive knowing it, so that it is on no path.
