models:
  - name: needs
    description: One row per direct prerequisite of an item, even one that is assumed or that a longer chain implies.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, prerequisite_id, dependent_id]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "{{ doc('level') }}"
      - name: prerequisite
        data_type: varchar
        description: "{{ doc('prerequisite') }}"
      - name: dependent
        data_type: varchar
        description: "{{ doc('dependent') }}"
      - name: score
        data_type: double
        description: The probability that the dependent needs it. A given one has 1.
      - name: origin
        data_type: varchar
        description: "`given` by a label or a review, or `predicted`."
      - name: certainty
        data_type: varchar
        description: "{{ doc('certainty') }}"
      - name: decided_by
        data_type: varchar
        description: Who put it on the list. From the lowest authority up, `model`, `language_model`, `label`, `verdict` or `approval`.
      - name: is_edge
        data_type: boolean
        description: Whether it is in `edges` too.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
