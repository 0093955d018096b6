models:
  - name: lessons
    description: One row per item and resource that teaches it. A resource is its own lesson.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, item, rank]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "`concept` or `resource`."
      - name: item
        data_type: varchar
        description: The concept or resource, spelt as in the user's list.
      - name: rank
        data_type: bigint
        description: 1 for the resource that teaches the item best.
      - name: resource
        data_type: varchar
        description: "{{ doc('resource') }}"
      - name: resource_title
        data_type: varchar
        description: Its title, or else its name.
      - name: kind
        data_type: varchar
        description: "`listed`, `video` or `section`."
      - name: file
        data_type: varchar
        description: "{{ doc('file') }}"
      - name: start
        data_type: double
        description: The second of the recording at which the explanation of the concept starts.
      - name: page
        data_type: integer
        description: The page on which the explanation starts, counting from the start of the file.
      - name: last_page
        data_type: integer
        description: "{{ doc('last_page') }}"
      - name: minutes
        data_type: double
        description: The length of the passage, of the whole recording where there is none, or of reading the section at 150 words a minute.
      - name: place
        data_type: varchar
        description: In words, the recording with its timestamp, or the book with its pages, slides or heading.
      - name: printed_page
        data_type: varchar
        description: "{{ doc('printed_page') }}"
      - name: printed_last_page
        data_type: varchar
        description: "{{ doc('printed_last_page') }}"
      - name: stage
        data_type: double
        description: "{{ doc('stage') }}"
      - name: reading_order
        data_type: integer
        description: "{{ doc('reading_order') }}"
      - name: item_id
        data_type: varchar
        description: "{{ doc('item_id') }}"
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
      - name: book_title
        data_type: varchar
        description: "{{ doc('book_title') }}"
      - name: end
        quote: true
        data_type: double
        description: The second at which that passage of the recording ends.
      - name: url
        data_type: varchar
        description: The resource's address on the web, at the second where the lesson starts.

unit_tests:
  - name: a_lesson_opens_where_its_explanation_starts
    model: lessons
    given:
      - input: ref('resources')
        format: csv
        rows: |
          collection,resource,kind,file,page,last_page,printed_page,printed_last_page,minutes,text
          one,talk,video,talk.mp4,,,,,9,
          one,part,section,book.pdf,3,5,173,175,,three words here
          one,note,section,note.pdf,1,2,1,2,,three words here
      - input: ref('stg_links')
        format: sql
        rows: select 'one' as collection, 'talk' as resource, 'https://example.org/talk#t=' as url_before_second
      - input: ref('coverings')
        rows:
          - {collection: one, concept: force, resource: talk, rank: 1, start: 125, end: 305}
          - {collection: one, concept: force, resource: part, rank: 2, page: 5, printed_page: "175"}
          - {collection: one, concept: force, resource: note}
    expect:
      format: csv
      rows: |
        item,rank,page,place,minutes,url
        force,1,,talk.mp4 at 2:05-5:05,3,https://example.org/talk#t=125
        force,2,5,"book.pdf, page 175 (page 5 of the file)",0.02,
        talk,1,,talk.mp4,9,
        part,1,3,"book.pdf, pages 173-175 (pages 3-5 of the file)",0.02,
        note,1,1,"note.pdf, pages 1-2",0.02,

  - name: a_place_names_the_book_by_its_title
    model: lessons
    given:
      - input: ref('resources')
        format: csv
        rows: |
          collection,resource,kind,file,title,book_title,file_title,page,last_page
          one,paged,section,a.pdf,Speed,Physics,,3,3
          one,deck,section,b.pptx,Speed,Physics,Motion,4,6
          one,web,section,c.html,Speed,Physics,,,
      - input: ref('stg_links')
        format: sql
        rows: select 'one' as collection, 'web' as resource, null::varchar as url_before_second
      - input: ref('coverings')
        rows: []
    expect:
      format: csv
      rows: |
        item,book_title,place
        paged,Physics,"Physics, page 3"
        deck,Physics,"Physics, Motion, slides 4-6"
        web,Physics,"Physics, “Speed”"
