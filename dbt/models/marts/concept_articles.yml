models:
  - name: concept_articles
    description: >-
      One row per concept, with its Wikipedia article.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, concept]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: concept
        data_type: varchar
        description: "{{ doc('concept') }}"
      - name: article
        data_type: varchar
        description: The title as the dumps spell it. Null if none was found, or if no dump is loaded.
      - name: wiki
        data_type: varchar
        description: The wiki that the collection is linked to, such as `enwiki`.
      - name: origin
        data_type: varchar
        description: "`given` as `wikipedia_title`, `matched` among the dumps' titles, or `searched`."
      - name: is_in_dumps
        data_type: boolean
        description: Whether any row names the article. If not, it is little read, a redirect or misspelt.
      - name: related_articles
        data_type: varchar[]
        description: Further search results that share a category with the article, graded 0.5.
      - name: unrelated_articles
        data_type: varchar[]
        description: Further search results that share none, graded 0.
      - name: concept_id
        data_type: varchar
        description: "{{ doc('concept_id') }}"
