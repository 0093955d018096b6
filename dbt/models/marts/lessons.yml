models:
  - name: lessons
    description: One row per item and resource that teaches it. A resource is its own lesson.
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
        description: The second of the recording from which it names the concept most often.
      - name: page
        data_type: integer
        description: "{{ doc('page') }}"
      - name: last_page
        data_type: integer
        description: "{{ doc('last_page') }}"
      - name: minutes
        data_type: double
        description: The length of the whole recording, or of reading the section at 150 words a minute.
      - name: place
        data_type: varchar
        description: The file with the timestamp or the pages, in words.

unit_tests:
  - name: a_lesson_has_a_timestamp_or_pages
    model: lessons
    given:
      - input: ref('resources')
        format: csv
        rows: |
          collection,resource,kind,file,page,last_page,minutes,text
          one,talk,video,talk.mp4,,,9,
          one,part,section,book.pdf,3,5,,three words here
      - input: ref('int_teachers')
        rows:
          - {collection: one, concept: force, resource: talk, rank: 1}
          - {collection: one, concept: force, resource: part, rank: 2}
      - input: ref('int_quotes')
        rows: [{collection: one, concept: force, resource: talk, start: 125.9}]
    expect:
      format: csv
      rows: |
        item,rank,place,minutes
        force,1,talk.mp4 at 2:05,9
        force,2,"book.pdf, pages 3-5",0.02
        talk,1,talk.mp4,9
        part,1,"book.pdf, pages 3-5",0.02
