models:
  - name: coverings
    description: One row per resource and concept that it mentions or teaches.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, resource, concept]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: resource
        data_type: varchar
        description: "{{ doc('resource') }}"
      - name: concept
        data_type: varchar
        description: "{{ doc('concept') }}"
      - name: mentions
        data_type: integer
        description: How often the resource's text names the concept.
      - name: teaches
        data_type: double
        description: From 0, a passing mention, to 1, its subject.
      - name: is_pinned
        data_type: boolean
        description: Whether a sheet or a correction names the resource as a lesson of the concept.
      - name: rank
        data_type: integer
        description: Its place among the concept's lessons, pins first. Null if it is no lesson.
      - name: page
        data_type: integer
        description: The page of the file on which the explanation starts.
      - name: printed_page
        data_type: varchar
        description: The number that is printed on that page.
      - name: start
        data_type: double
        description: The second of the recording at which the explanation starts.
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
      - name: concept_id
        data_type: varchar
        description: "{{ doc('concept_id') }}"
      - name: offset
        quote: true
        data_type: integer
        description: How many characters of the resource's text come before the explanation.
      - name: end
        quote: true
        data_type: double
        description: The second at which that passage of the recording ends.
