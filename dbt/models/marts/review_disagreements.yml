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

unit_tests:
  - name: changing_ones_mind_is_no_disagreement
    model: review_disagreements
    given:
      - input: ref('stg_reviews')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label,reviewer,reviewed_on,sequence
          one,concept,a,b,1,Ann,2026-01-01,1
          one,concept,a,b,0,Bo,2026-01-01,2
          one,concept,b,c,1,Ann,2026-01-01,3
          one,concept,b,c,0,Ann,2026-02-01,4
          one,concept,c,d,0,Ann,2026-01-01,5
          one,concept,d,e,1,Ann,2026-01-01,6
          one,concept,d,e,0,Ann,,7
      - input: ref('stg_sheet_labels')
        rows: [{collection: one, level: concept, prerequisite: c, dependent: d, label: 1, file: concept_labels.csv}]
      - input: ref('int_verdicts')
        rows: [{collection: one, level: concept, prerequisite: c, dependent: d, label: 0}]
      - input: ref('stg_items')
        rows: []
    expect:
      rows:
        - {prerequisite: a, kind: reviewers, verdict: null}
        - {prerequisite: c, kind: label sheet, verdict: 0}
        - {prerequisite: d, kind: reviewers, verdict: null}
