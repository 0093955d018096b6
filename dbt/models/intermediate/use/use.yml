models:
  - name: int_explained_pairs
    description: One row per pair that gets reasons, which is every edge and close call.
  - name: int_phrases
    description: One row per concept and way to write it, as plain words.
  - name: int_own_words
    description: One row per concept's name, and per sentence of its description, as plain words.
  - name: int_uses
    description: >-
      One row per pair, with the lesson of the dependent that uses a concept of the prerequisite. The anchor is where
      that lesson starts to explain the dependent.
  - name: int_assumed_concepts
    description: >-
      One row per video and concept that it uses and an earlier video teaches, with that passage. The weight grows with
      its mentions, its rarity, and the concepts of the video that need it.
  - name: int_video_reasons
    description: One row per pair of videos, with the passages of the first that the second assumes.
  - name: int_quotes
    description: One row per resource, concept and anchor of `int_uses`, with the nearest sentence that names the concept.
  - name: int_label_reasons
    description: Reasons from reviews and label sheets.
  - name: int_text_reasons
    description: Reasons from concepts' names and descriptions.
  - name: int_passage_reasons
    description: Reasons from transcripts and teaching sections.
  - name: int_order_reasons
    description: Reasons from the order of a book or a course.
  - name: int_model_reasons
    description: Reasons from the model-written reference curriculum, and from a language model's answers.
  - name: int_click_reasons
    description: Reasons from Wikipedia's clickstream.
  - name: int_reasons
    description: One row per pair and reason, strongest first.

unit_tests:
  - name: a_quote_is_the_sentence_nearest_to_the_explanation
    model: int_quotes
    given:
      - input: ref('resources')
        format: sql
        rows: |
          select 'one' as collection, 'part' as resource, 'Ions: é? Salt is white. It splits into ions in water. So.' as text
          union all
          select 'one', 'talk', repeat('la ', 100) || 'ion' || repeat(' la', 100)
      - input: source('lake', 'mentions')
        format: sql
        rows: |
          select 'one' as collection, 'Ion' as concept, null as printed_page, *
          from (values ('part', 0, 7, null), ('part', 39, 8, null), ('talk', 300, null, 42)) as mentions (resource, "offset", page, start)
      - input: ref('int_uses')
        rows:
          - {collection: one, resource: part, concept: Ion, anchor: 0}
          - {collection: one, resource: part, concept: Ion, anchor: 24}
          - {collection: one, resource: talk, concept: Ion, anchor: 0}
    expect:
      format: sql
      rows: |
        select 'one' as collection, 'Ion' as concept, null as printed_page, *
        from (values
          ('part', 0, 7, null, 'Ions: é?'),
          ('part', 24, 8, null, 'It splits into ions in water.'),
          ('talk', 0, null, 42, '…' || repeat('la ', 66) || 'ion' || repeat(' la', 65) || '…')
        ) as quotes (resource, anchor, page, start, quote)

  - name: only_whole_words_of_a_name_or_a_description_count
    model: int_text_reasons
    given:
      - input: ref('int_explained_pairs')
        rows:
          - {collection: one, level: concept, prerequisite: Ion, dependent: Ion pump}
          - {collection: one, level: concept, prerequisite: Ion, dependent: Onion}
          - {collection: one, level: concept, prerequisite: MOVE, dependent: Ion pump}
      - input: ref('int_phrases')
        rows:
          - {collection: one, concept: Ion, words: " ion ", stem: ion, capitals: ""}
          - {collection: one, concept: MOVE, words: " move ", stem: move, capitals: MOVE}
      - input: ref('int_own_words')
        rows:
          - {collection: one, concept: Ion pump, kind: name, number: 1, text: Ion pump, words: " ion pump "}
          - {collection: one, concept: Ion pump, kind: description, number: 1, text: It moves ions., words: " it move ion "}
          - {collection: one, concept: Onion, kind: name, number: 1, text: Onion, words: " onion "}
    expect:
      rows:
        - {reason: The name “Ion pump” builds on “Ion”.}
        - {reason: "The description of “Ion pump” says: “It moves ions.”"}

  - name: what_a_model_said_is_marked_as_such
    model: int_model_reasons
    given:
      - input: ref('int_explained_pairs')
        rows:
          - {collection: one, level: concept, prerequisite: a, dependent: b}
          - {collection: one, level: concept, prerequisite: c, dependent: b}
      - input: source('lake', 'curriculum_reasons')
        format: sql
        rows: select 'one' as collection, 'concept' as level, 'a' as prerequisite, 'b' as dependent, 'b needs a' as detail
      - input: ref('model_labels')
        format: sql
        rows: |
          select 'one' as collection, 'concept' as level, 'b' as dependent, 'small' as model, 'Recall a.' as quotation, *
          from (values ('a', 1), ('c', 0), ('unexplained', 1)) as answers (prerequisite, label)
    expect:
      rows:
        - {kind: curriculum, reason: "The model-written reference curriculum agrees: b needs a."}
        - kind: language_model
          reason: The language model small picked it as a direct prerequisite (model-labelled), citing “Recall a.”
