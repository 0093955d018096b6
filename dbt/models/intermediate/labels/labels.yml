models:
  - name: int_verdicts
    description: One row per reviewed pair. The majority decides, then the latest date; a tie gives no row.
  - name: int_given_labels
    description: One row per pair that a sheet or a review settles, without self-loops and contradictions.
  - name: int_closure
    description: One row per pair that a chain of given 1s joins, with the length of the shortest chain.
  - name: int_known_pairs
    description: One row per given or implied pair.
  - name: int_sampled_negatives
    description: One row per pair drawn as a 0, to balance labels that list only what is true.
  - name: int_label_sets
    description: One row per pair, with its balanced set, split and fold.

unit_tests:
  - name: closure_of_a_chain_a_diamond_and_a_cycle
    model: int_closure
    given:
      - input: ref('int_given_labels')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label
          chain,concept,a,b,1
          chain,concept,b,c,1
          chain,concept,c,d,0
          diamond,concept,a,b,1
          diamond,concept,a,c,1
          diamond,concept,b,d,1
          diamond,concept,c,d,1
          cycle,concept,a,b,1
          cycle,concept,b,c,1
          cycle,concept,c,a,1
          both ways,concept,a,b,1
          both ways,concept,b,a,1
          both ways,concept,b,c,1
    expect:
      format: csv
      rows: |
        collection,prerequisite,dependent,hops
        chain,a,b,1
        chain,b,c,1
        chain,a,c,2
        diamond,a,b,1
        diamond,a,c,1
        diamond,b,d,1
        diamond,c,d,1
        diamond,a,d,2
        cycle,a,b,1
        cycle,b,c,1
        cycle,c,a,1
        cycle,a,c,2
        cycle,b,a,2
        cycle,c,b,2
        both ways,b,c,1

  - name: closure_stops_at_its_reach
    model: int_closure
    overrides:
      vars: {reach: 2}
    given:
      - input: ref('int_given_labels')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label
          x,concept,a,b,1
          x,concept,b,c,1
          x,concept,c,d,1
    expect:
      format: csv
      rows: |
        prerequisite,dependent
        a,b
        b,c
        c,d
        a,c
        b,d

  - name: only_chains_within_the_depth_imply_and_a_given_0_stays
    model: int_known_pairs
    overrides:
      vars: {depth: 2}
    given:
      - input: ref('int_given_labels')
        rows:
          - {collection: x, level: concept, prerequisite: a, dependent: denied, label: 0}
      - input: ref('int_closure')
        rows:
          - {collection: x, level: concept, prerequisite: a, dependent: denied, hops: 2}
          - {collection: x, level: concept, prerequisite: a, dependent: near, hops: 2}
          - {collection: x, level: concept, prerequisite: a, dependent: far, hops: 3}
    expect:
      rows:
        - {dependent: denied, label: 0, origin: given}
        - {dependent: near, label: 1, origin: implied}

  - name: self_loops_and_contradictions_go_and_reviews_win
    model: int_given_labels
    given:
      - input: ref('stg_sheet_labels')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label
          x,concept,a,a,1
          x,concept,a,b,1
          x,concept,a,b,0
          x,concept,b,c,1
          x,concept,b,c,1
          x,concept,c,d,1
          x,concept,d,e,1
      - input: ref('int_verdicts')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label
          x,concept,c,d,0
          x,concept,e,d,1
    expect:
      format: csv
      rows: |
        prerequisite,dependent,label,is_reviewed
        b,c,1,false
        c,d,0,true
        e,d,1,true

  - name: the_majority_then_the_latest_date_decides
    model: int_verdicts
    given:
      - input: ref('stg_reviews')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label,reviewer,reviewed_on,sequence
          x,concept,a,majority,1,p,2026-01-01,1
          x,concept,a,majority,1,q,2026-01-01,2
          x,concept,a,majority,0,r,2026-02-01,3
          x,concept,a,later,1,p,2026-01-01,4
          x,concept,a,later,0,q,2026-02-01,5
          x,concept,a,tie,1,p,2026-01-01,6
          x,concept,a,tie,0,q,2026-01-01,7
          x,concept,a,changed mind,1,p,2026-01-01,8
          x,concept,a,changed mind,1,p,2026-01-02,9
          x,concept,a,changed mind,0,p,2026-01-03,10
          x,concept,a,undated,1,p,2026-01-01,11
          x,concept,a,undated,0,p,,12
    expect:
      format: csv
      rows: |
        dependent,label
        majority,1
        later,0
        changed mind,0
        undated,0
