models:
  - name: transcripts
    description: One row per timed segment of a recording.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: resource
        data_type: varchar
        description: "{{ doc('resource') }}"
      - name: file
        data_type: varchar
        description: "{{ doc('file') }}"
      - name: start
        data_type: double
        description: Seconds from the start of the recording.
      - name: end
        quote: true
        data_type: double
        description: Seconds at which the segment ends.
      - name: text
        data_type: varchar
        description: What is said.
      - name: origin
        data_type: varchar
        description: "`captions`, `whisper` or `wav2vec2`."
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
