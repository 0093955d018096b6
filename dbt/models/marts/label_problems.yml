models:
  - name: label_problems
    description: One row per fault found in the labels. None of them stops a run.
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
      - name: kind
        data_type: varchar
        description: "`self_loop`, `contradiction`, `both_ways`, `cycle`, `denied_chain`, `overruled`, or a fault in a sheet such as `unknown_item`, `missing_file` or `not_followed`."
      - name: detail
        data_type: varchar
        description: The fault and what was done about it.
      - name: file
        data_type: varchar
        description: "{{ doc('file') }}"
      - name: row_number
        data_type: integer
        description: "{{ doc('row_number') }}"
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
