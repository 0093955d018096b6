models:
  - name: coverings
    description: One row per resource and concept that it mentions or teaches.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: resource
        data_type: varchar
        description: "{{ doc('resource') }}"
      - name: concept
        data_type: varchar
        description: "{{ doc('concept') }}"
      - name: mentions
        data_type: integer
        description: How often the resource's text names the concept.
      - name: teaches
        data_type: double
        description: From 0, a passing mention, to 1, its subject.
