models:
  - name: int_direct_clicks
    description: One row per link between two of a collection's articles.
  - name: int_navigation_1
    description: One row per pair of articles that a path through one other joins, with its potential navigation.
  - name: int_navigation_2
    description: One row per pair of articles that a path through two others joins, with its potential navigation.
  - name: int_click_sets
    description: One row per clicked pair that has a label, once without and once with the closure.

unit_tests:
  - name: one_intermediate_takes_the_best_weakest_link
    model: int_navigation_1
    given:
      - input: source('clicks', 'click_links')
        format: sql
        rows: |
          select * from (values
            ('c', 'first', 1, 8, 100),
            ('c', 'last', 8, 2, 10),
            ('c', 'first', 1, 9, 30),
            ('c', 'last', 9, 2, 40),
            ('c', 'last', 9, 1, 50)
          ) as given (collection, step, prev_id, curr_id, n)
    expect:
      format: csv
      rows: |
        collection,prev_id,curr_id,n
        c,1,2,30

  - name: two_intermediates_never_pass_through_an_end
    model: int_navigation_2
    given:
      - input: source('clicks', 'click_links')
        format: sql
        rows: |
          select * from (values
            ('c', 'first', 1, 2, 90),
            ('c', 'middle', 2, 9, 90),
            ('c', 'first', 1, 8, 20),
            ('c', 'middle', 8, 9, 30),
            ('c', 'last', 9, 2, 80),
            ('c', 'last', 9, 3, 70)
          ) as given (collection, step, prev_id, curr_id, n)
    expect:
      format: csv
      rows: |
        collection,prev_id,curr_id,n
        c,1,2,20
        c,1,3,70

  - name: features_of_a_linked_pair_and_of_an_indirect_one
    model: click_features
    given:
      - input: source('clicks', 'click_articles')
        format: sql
        rows: |
          select * from (values
            ('c', 'a', 1),
            ('c', 'b', 2),
            ('c', 'c', 3),
            ('c', 'no article', null)
          ) as given (collection, concept, article_id)
      - input: ref('int_direct_clicks')
        format: csv
        rows: |
          collection,prev_id,curr_id,n
          c,1,2,30
          c,1,3,10
          c,2,1,20
      - input: ref('int_navigation_1')
        format: csv
        rows: |
          collection,prev_id,curr_id,n
          c,2,3,10
      - input: ref('int_navigation_2')
        rows: []
      - input: ref('stg_items')
        rows: []
    expect:
      format: csv
      rows: |
        prerequisite,dependent,weight,backward_weight,total_weight,normalized_weight,is_above_mean,navigation_1
        a,b,30,20,40,0.75,true,0
        a,c,10,0,40,0.25,false,0
        b,a,20,30,20,1,false,0
        b,c,0,0,20,0,false,10
        c,a,0,10,0,0,false,0
        c,b,0,0,0,0,false,0

  - name: other_clicked_pairs_are_negatives_only_where_labels_list_positives
    model: int_click_sets
    given:
      - input: ref('labels')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,label,origin
          positives,concept,a,b,1,given
          positives,concept,b,c,1,given
          positives,concept,a,c,1,implied
          positives,concept,c,b,0,sampled
          mixed,concept,a,b,1,given
          mixed,concept,b,c,0,given
      - input: ref('click_features')
        format: csv
        rows: |
          collection,prerequisite,dependent,weight_sum
          positives,a,b,10
          positives,a,c,10
          positives,b,c,0
          positives,a,unlabelled,10
          mixed,a,b,10
          mixed,b,c,10
          mixed,a,c,10
    expect:
      format: csv
      rows: |
        collection,is_closed,prerequisite,dependent,label,is_balanced
        positives,false,a,b,1,true
        positives,false,a,c,0,true
        positives,true,a,b,1,false
        positives,true,a,c,1,false
        mixed,false,a,b,1,true
        mixed,false,b,c,0,true
        mixed,true,a,b,1,true
        mixed,true,b,c,0,true

  - name: coverage_grows_with_intermediates
    model: click_coverage
    given:
      - input: ref('concept_articles')
        format: csv
        rows: |
          collection,concept,article,is_in_dumps
          c,a,A,true
          c,b,B,true
          c,c,C,true
          c,d,D,false
          c,e,,false
      - input: ref('labels')
        format: csv
        rows: |
          collection,level,prerequisite,dependent,origin
          c,concept,a,b,given
          c,concept,a,c,given
          c,concept,b,c,given
          c,concept,a,e,given
          c,concept,b,a,sampled
      - input: ref('click_features')
        format: csv
        rows: |
          collection,prerequisite,dependent,weight_sum,navigation_1,backward_navigation_1
          c,a,b,10,0,0
          c,b,a,10,0,0
          c,a,c,0,0,10
          c,b,c,0,0,0
    expect:
      format: csv
      rows: |
        pair_set,concepts_with_article,concepts_in_dumps,pairs,direct,one_intermediate,two_intermediates
        all,4,3,20,0.1,0.15,0.2
        given,4,3,4,0.25,0.5,0.75
