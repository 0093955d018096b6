models:
  - name: containment
    description: One row per label that says whether a resource covers a concept.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, resource, concept]}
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
      - name: label
        data_type: integer
        description: "{{ doc('label') }}"
      - name: origin
        data_type: varchar
        description: "`given` by a sheet, or `sampled` as a 0."
      - name: is_balanced
        data_type: boolean
        description: Whether the row is in the balanced set, which has as many 0s as 1s.
      - name: split
        data_type: varchar
        description: "{{ doc('split') }}"
      - name: fold
        data_type: integer
        description: "{{ doc('fold') }}"
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
      - name: concept_id
        data_type: varchar
        description: "{{ doc('concept_id') }}"
