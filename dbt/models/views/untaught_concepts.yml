models:
  - name: untaught_concepts
    description: >-
      Concepts that another concept needs or a resource mentions, and that no resource teaches. A mere mention does
      not count, though it may stand in as the lesson. A heading or a definition does. Doubtful proposals are left out.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: concept
        data_type: varchar
        description: The concept.
      - name: needed_by
        data_type: varchar[]
        description: The concepts that need it directly.
      - name: mentioned_by
        data_type: varchar[]
        description: The resources that name it.
      - name: concept_id
        data_type: varchar
        description: "{{ doc('concept_id') }}"
      - name: rank
        data_type: bigint
        description: 1 for the collection's finding that most deserves a look.
      - name: reason
        data_type: varchar
        description: The evidence, in words.
