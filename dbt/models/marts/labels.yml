models:
  - name: labels
    description: One row per labelled pair, whether given, implied by a chain or sampled as a negative.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, prerequisite, dependent]}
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
      - name: label
        data_type: integer
        description: "{{ doc('label') }}"
      - name: origin
        data_type: varchar
        description: "`given` by a sheet or a review, `implied` by a chain of given 1s, or `sampled` as a 0."
      - name: hops
        data_type: integer
        description: The length of the shortest chain behind an implied label.
      - name: is_reviewed
        data_type: boolean
        description: Whether a review decided the label.
      - name: is_balanced
        data_type: boolean
        description: Whether the row is in the balanced set, which has as many 0s as 1s.
      - name: split
        data_type: varchar
        description: "{{ doc('split') }}"
      - name: fold
        data_type: integer
        description: "{{ doc('fold') }}"
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
