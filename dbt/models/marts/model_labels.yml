models:
  - name: model_labels
    description: One row per direct prerequisite that a trusted language model gave. These are model-labelled, and never count as given labels.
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
      - name: label
        data_type: integer
        description: 1. Releases from earlier versions also have a 0 for each pair that was passed over.
      - name: model
        data_type: varchar
        description: The name of the language model, or `chat` for a pasted reply.
      - name: quotation
        data_type: varchar
        description: A sentence of the material about the dependent that names the prerequisite, if there is one.
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: dependent_id
        data_type: varchar
        description: "{{ doc('dependent_id') }}"

unit_tests:
  - name: a_models_answers_follow_a_rename_a_merge_and_a_drop
    model: model_labels
    given:
      - input: ref('spellings')
        rows:
          - {collection: one, level: concept, spelling: Speed, item: Speed, item_id: s, is_name: true}
          - {collection: one, level: concept, spelling: Pace, item: Speed, item_id: s, is_name: false}
          - {collection: one, level: concept, spelling: Impetus, item: Momentum, item_id: m, is_name: false}
      - input: source('lake', 'model_labels')
        format: sql
        rows: |
          select 'one' as collection, 'concept' as level, 1 as label, 'm' as model, null::varchar as quotation, *
          from (
              values ('Speed', 'Impetus'), ('Pace', 'Impetus'), ('Pace', 'Speed'), ('Dropped', 'Speed')
          ) as answers (prerequisite, dependent)
    expect:
      rows:
        - {prerequisite: Speed, dependent: Momentum, prerequisite_id: s, dependent_id: m}
