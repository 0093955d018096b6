models:
  - name: review_disagreements
    description: One row per pair on which a reviewer disagrees with another, or with a label sheet.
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
      - name: kind
        data_type: varchar
        description: "`reviewers` where they differ among themselves, else `label sheet`."
      - name: said_yes
        data_type: varchar[]
        description: Who said yes and when, or the sheet that did.
      - name: said_no
        data_type: varchar[]
        description: Who said no and when, or the sheet that did.
      - name: verdict
        data_type: integer
        description: The verdict that stands, 1 or 0. Null on a tie.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
