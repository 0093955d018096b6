models:
  - name: edge_changes
    description: >-
      Edges gained and lost since the release before. A lost edge has the score and origin that it had then.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: concept or resource.
      - name: prerequisite
        data_type: varchar
        description: The item to learn first.
      - name: dependent
        data_type: varchar
        description: The item that builds on it.
      - name: change
        data_type: varchar
        description: gained or lost.
      - name: score
        data_type: double
        description: The score of the edge.
      - name: origin
        data_type: varchar
        description: given or predicted.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
