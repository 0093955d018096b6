models:
  - name: close_call_evidence
    description: One row per pair of `close_calls` and reason for it.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, prerequisite, dependent, rank]}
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
      - name: rank
        data_type: bigint
        description: 1 for the pair's strongest reason.
      - name: kind
        data_type: varchar
        description: As in `edge_evidence`.
      - name: reason
        data_type: varchar
        description: The reason in plain words.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
      - name: cited_resource
        data_type: varchar
        description: "{{ doc('cited_resource') }}"
      - name: cited_place
        data_type: varchar
        description: "{{ doc('cited_place') }}"
      - name: cited_page
        data_type: integer
        description: "{{ doc('cited_page') }}"
      - name: cited_start
        data_type: double
        description: "{{ doc('cited_start') }}"
