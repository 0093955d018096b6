models:
  - name: edges
    description: One row per direct edge that paths follow. It is `needs` without assumed items, and without what a longer path implies. It has no cycle.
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
        description: The probability that the edge is true, calibrated for all pairs. A given edge has 1.
      - name: origin
        data_type: varchar
        description: "`given` by a label or a review, or `predicted`."
      - name: certainty
        data_type: varchar
        description: "{{ doc('certainty') }}"
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
