models:
  - name: review_candidates
    description: One row per pair of `close_calls`, with the probability by which review sheets are chosen.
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
      - name: chance_of_yes
        data_type: double
        description: The default model's probability for pairs like the given labels, which reviewed pairs join.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"

unit_tests:
  - name: the_chance_is_the_default_models
    model: review_candidates
    given:
      - input: ref('close_calls')
        rows: [{collection: one, level: concept, prerequisite: a, dependent: b, score: 0.1}]
      - input: ref('models')
        rows:
          - {collection: one, level: concept, model: rules, is_default: false}
          - {collection: one, level: concept, model: combined, is_default: true}
      - input: source('lake', 'scores')
        format: sql
        rows: |
          select * from (values
            ('one', 'concept', 'a', 'b', 'rules', 0.25),
            ('one', 'concept', 'a', 'b', 'combined', 0.5),
            ('one', 'concept', 'b', 'a', 'combined', 0.125)
          ) as given (collection, level, prerequisite, dependent, model, score)
    expect:
      rows: [{prerequisite: a, chance_of_yes: 0.5}]
