models:
  - name: concepts
    description: One row per concept of a collection.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, concept]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: concept
        data_type: varchar
        description: "{{ doc('concept') }}"
      - name: description
        data_type: varchar
        description: What the concept is.
      - name: wikipedia_title
        data_type: varchar
        description: The article that the concept list names, if any.
      - name: aliases
        data_type: varchar[]
        description: Other names for the concept.
      - name: origin
        data_type: varchar
        description: "`listed` in the concept list, named only by `labels`, `proposed` from the texts, or `added` by a correction."
      - name: id
        data_type: varchar
        description: "{{ doc('id') }}"
      - name: confidence
        data_type: double
        description: How likely a proposed concept is to be a real one. Null unless it is proposed.
