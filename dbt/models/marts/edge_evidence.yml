models:
  - name: edge_evidence
    description: One row per edge and reason for it. Every edge has at least one.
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
      - name: origin
        data_type: varchar
        description: "`given` by a label or a review, or `predicted`."
      - name: score
        data_type: double
        description: The edge's score.
      - name: rank
        data_type: bigint
        description: 1 for the pair's strongest reason.
      - name: kind
        data_type: varchar
        description: >-
          `model`, `review`, `label`, `description`, `passage`, `name`, `language_model`, `curriculum`, `clicks`,
          `order` or `similar`.
      - name: reason
        data_type: varchar
        description: The reason in plain words, with its row, page, timestamp or counts. It never names a reviewer.
      - name: certainty
        data_type: varchar
        description: "{{ doc('certainty') }}"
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

unit_tests:
  - name: a_predicted_edge_says_so_first
    model: edge_evidence
    given:
      - input: ref('edges')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,origin,score
          one,concept,a,b,given,1
          one,concept,b,c,predicted,0.8
          one,concept,c,d,predicted,0.7
      - input: ref('needs')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,decided_by
          one,concept,b,c,model
          one,concept,c,d,model
      - input: ref('int_reasons')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,rank,kind
          one,concept,a,b,1,label
          one,concept,b,c,1,passage
          one,concept,x,y,1,name
    expect:
      format: csv
      rows: |
        prerequisite,rank,kind
        a,1,label
        b,1,model
        b,2,passage
        c,1,model
