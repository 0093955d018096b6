models:
  - name: int_spellings
    description: One row per concept and way to write it, as plain words.
  - name: int_teachers
    description: One row per concept and resource that teaches it, ranked.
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
      - input: ref('int_teachers')
        rows: [{collection: one, resource: talk, concept: Ion}]
      - input: ref('int_uses')
        rows: [{collection: one, resource: part, concept: Ion}]
    expect:
      rows:
        - {resource: talk, start: 300, quote: An ion has a charge.}
        - {resource: part, start: null, quote: Salt splits into ions in water.}

  - name: a_file_outranks_a_catalogue_row_and_a_mention_teaches_nothing
    model: int_teachers
    given:
      - input: ref('resources')
        format: csv
        rows: |
          collection,resource,kind,file
          one,course,listed,
          one,part,section,book.pdf
          one,talk,video,talk.mp4
          one,aside,video,aside.mp4
      - input: ref('coverings')
        format: csv
        rows: |
          collection,concept,resource,teaches
          one,force,course,0.99
          one,force,part,0.89
          one,force,talk,0.88
          one,force,aside,0.3
    expect:
      rows: [{resource: talk, rank: 1}, {resource: part, rank: 2}, {resource: course, rank: 3}]
