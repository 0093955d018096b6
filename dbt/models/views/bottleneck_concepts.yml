models:
  - name: bottleneck_concepts
    description: >-
      Per collection, the 200 concepts with most direct dependents, by how many others a learner who misses them loses.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: concept
        data_type: varchar
        description: The concept.
      - name: rank
        data_type: bigint
        description: 1 for the concept of its collection that most others need.
      - name: all_dependents
        data_type: bigint
        description: How many concepts need it, directly or not.
      - name: direct_dependents
        data_type: bigint
        description: How many concepts need it directly.
      - name: lessons
        data_type: bigint
        description: How many resources teach it.
      - name: concept_id
        data_type: varchar
        description: "{{ doc('concept_id') }}"
