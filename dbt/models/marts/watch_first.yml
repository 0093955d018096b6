models:
  - name: watch_first
    description: One row per video and concept that it leans on, with the passage of an earlier video that teaches it.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, resource, rank]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: resource
        data_type: varchar
        description: The video that assumes the concept.
      - name: rank
        data_type: bigint
        description: 1 for the concept that the video leans on most. A video has at most 8.
      - name: concept
        data_type: varchar
        description: "{{ doc('concept') }}"
      - name: lesson
        data_type: varchar
        description: The earlier video that teaches it.
      - name: start
        data_type: double
        description: The second of that video at which the passage starts.
      - name: end
        quote: true
        data_type: double
        description: The second at which it ends.
      - name: url
        data_type: varchar
        description: A link to the passage, if that video has an address.
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
      - name: concept_id
        data_type: varchar
        description: "{{ doc('concept_id') }}"
      - name: lesson_id
        data_type: varchar
        description: The lasting id of the earlier video.
