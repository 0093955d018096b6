models:
  - name: concepts
    description: One row per concept of a collection.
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
        description: "`listed` in the concept list, named only by `labels`, or `proposed` from headings and key phrases."
