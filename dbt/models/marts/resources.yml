models:
  - name: resources
    description: One row per thing that teaches, such as a course, a video or a textbook section.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, resource]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: resource
        data_type: varchar
        description: "{{ doc('resource') }}"
      - name: title
        data_type: varchar
        description: The title, from the catalogue, the file name or the heading.
      - name: text
        data_type: varchar
        description: The description, transcript or body.
      - name: kind
        data_type: varchar
        description: "`listed`, `video` or `section`."
      - name: file
        data_type: varchar
        description: "{{ doc('file') }}"
      - name: series
        data_type: varchar
        description: The book or course that orders the resource.
      - name: position
        data_type: double
        description: Its place in that series.
      - name: subject
        data_type: varchar
        description: The school subject.
      - name: grade
        data_type: varchar
        description: The school year.
      - name: chapter
        data_type: varchar
        description: The chapter, from the catalogue or the nearest textbook section.
      - name: topic
        data_type: varchar
        description: The topic within the chapter.
      - name: subtopic
        data_type: varchar
        description: The subtopic within the topic.
      - name: page
        data_type: integer
        description: "{{ doc('page') }}"
      - name: last_page
        data_type: integer
        description: "{{ doc('last_page') }}"
      - name: minutes
        data_type: double
        description: How long the recording runs.
      - name: id
        data_type: varchar
        description: "{{ doc('id') }}"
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
      - name: book_title
        data_type: varchar
        description: "{{ doc('book_title') }}"
      - name: file_title
        data_type: varchar
        description: The title of the section's own file, where several files with pages or slides have one `book_title`.
      - name: url
        data_type: varchar
        description: Where it is on the web, from the catalogue or a downloader's `.info.json`. It is never fetched.
