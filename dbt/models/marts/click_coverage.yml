models:
  - name: click_coverage
    description: >-
      One row per collection and set of pairs, with the share of those pairs that clicks join.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, pair_set]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: pair_set
        data_type: varchar
        description: "`all` ordered pairs of concepts, or those with a `given` label."
      - name: concepts
        data_type: bigint
        description: How many concepts the collection has.
      - name: concepts_with_article
        data_type: bigint
        description: How many of them have an article.
      - name: concepts_in_dumps
        data_type: bigint
        description: How many of them have an article that the dumps name.
      - name: pairs
        data_type: bigint
        description: How many pairs the set has.
      - name: direct
        data_type: double
        description: The share with direct clicks, either way.
      - name: one_intermediate
        data_type: double
        description: The share joined directly or through one other article.
      - name: two_intermediates
        data_type: double
        description: The share joined directly or through up to two other articles.
