models:
  - name: click_features
    description: >-
      One row per ordered pair of concepts whose articles are joined by clicks, either way, directly or through up to two
      other articles. A pair with no row is below the privacy floor, or lacks an article: `concept_articles` says which.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, prerequisite, dependent]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: prerequisite
        data_type: varchar
        description: "{{ doc('prerequisite') }}"
      - name: dependent
        data_type: varchar
        description: "{{ doc('dependent') }}"
      - name: weight
        data_type: bigint
        description: Clicks from the prerequisite's article to the dependent's, over the chosen months.
      - name: backward_weight
        data_type: bigint
        description: Clicks from the dependent's article to the prerequisite's.
      - name: weight_sum
        data_type: bigint
        description: The two weights added. It is 0 for a pair that only intermediates join.
      - name: weight_diff
        data_type: bigint
        description: The absolute difference of the two weights.
      - name: total_weight
        data_type: bigint
        description: Clicks from the prerequisite's article to all the collection's articles.
      - name: mean_weight
        data_type: double
        description: The mean over the links in that total, or 0 if there are none.
      - name: normalized_weight
        data_type: double
        description: The weight as a share of `total_weight`.
      - name: normalized_backward_weight
        data_type: double
        description: The backward weight as a share of `backward_total_weight`.
      - name: is_above_mean
        data_type: boolean
        description: Whether the weight exceeds `mean_weight`.
      - name: is_backward_above_mean
        data_type: boolean
        description: Whether the backward weight exceeds `backward_mean_weight`.
      - name: backward_total_weight
        data_type: bigint
        description: Clicks from the dependent's article to all the collection's articles.
      - name: backward_mean_weight
        data_type: double
        description: The mean over the links in that total, or 0 if there are none.
      - name: navigation_1
        data_type: bigint
        description: The weaker link of the best path from prerequisite to dependent through one other article.
      - name: backward_navigation_1
        data_type: bigint
        description: The same from dependent to prerequisite.
      - name: navigation_2
        data_type: bigint
        description: The weakest link of the best path from prerequisite to dependent through two other articles.
      - name: backward_navigation_2
        data_type: bigint
        description: The same from dependent to prerequisite.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"
