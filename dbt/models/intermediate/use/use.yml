models:
  - name: int_spellings
    description: One row per concept and way to write it, as plain words.
  - name: int_explained_pairs
    description: One row per pair that gets reasons, which is every edge and close call.
  - name: int_uses
    description: One row per pair, with the resource of the dependent that uses a concept of the prerequisite.
  - name: int_quotes
    description: One row per resource and concept that a lesson or a reason shows, with the sentence and its time.
  - name: int_label_reasons
    description: Reasons from reviews and label sheets.
  - name: int_text_reasons
    description: Reasons from names, descriptions, transcripts and textbook sections.
  - name: int_order_reasons
    description: Reasons from the order of a book or a course.
  - name: int_model_reasons
    description: Reasons from the model-written reference curriculum, and from a language model's answers.
  - name: int_click_reasons
    description: Reasons from Wikipedia's clickstream.
  - name: int_reasons
    description: One row per pair and reason, strongest first.

unit_tests:
  - name: a_quote_is_where_whole_word_mentions_come_thickest
    model: int_quotes
    given:
      - input: ref('resources')
        rows: [{collection: one, resource: part, text: "Ions\nA lion is no part of this. Salt splits into ions in water."}]
      - input: ref('transcripts')
        format: csv
        rows: |
          collection,resource,start,text
          one,talk,0,Today: ions.
          one,talk,100,An onion and a lion.
          one,talk,300,So. An ion has a charge.
          one,talk,330,Ions move.
      - input: ref('int_spellings')
        format: sql
        rows: select 'one' as collection, 'Ion' as concept, ' ion ' as words, 'ion' as stem
      - input: ref('int_uses')
        rows: [{collection: one, resource: part, concept: Ion}, {collection: one, resource: talk, concept: Ion}]
    expect:
      rows:
        - {resource: talk, start: 300, quote: An ion has a charge.}
        - {resource: part, start: null, quote: Salt splits into ions in water.}
