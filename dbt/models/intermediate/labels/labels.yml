models:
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

  - name: contradictions_in_containment_go
    model: int_given_labels
    given:
      - input: ref('stg_sheet_labels')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label
          x,containment,a,b,1
          x,containment,a,b,0
          x,containment,b,c,1
          x,containment,b,c,1
      - input: source('lake', 'settled_labels')
        format: sql
        rows: |
          select 'x' as collection, 'concept' as level, 'c' as prerequisite, 'd' as dependent, 0 as label, true as is_reviewed
    expect:
      format: csv
      rows: |
        prerequisite,dependent,label,is_reviewed
        b,c,1,false
        c,d,0,true
