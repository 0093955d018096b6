models:
  - name: misordered_resources
    description: >-
      Resources that come before a prerequisite in their own book or course, the best evidenced first. A row needs a
      confirmed edge between the resources or their concepts, a likely one between videos or listed resources, or a drafted one and repeated
      use of a concept that only a later chapter explains.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: series
        data_type: varchar
        description: The book or course.
      - name: resource
        data_type: varchar
        description: The resource that comes too early.
      - name: position
        data_type: double
        description: The place of the early resource in the series.
      - name: prerequisite
        data_type: varchar
        description: The later resource that it needs.
      - name: prerequisite_position
        data_type: double
        description: The place of the later resource in the series.
      - name: concept
        data_type: varchar
        description: The concept that the early resource is the first to teach. Null where an edge joins the resources themselves, or where it only uses the needed concept.
      - name: needed_concept
        data_type: varchar
        description: The concept that it relies on, which the later resource first teaches.
      - name: score
        data_type: double
        description: The score of the edge, if there is one.
      - name: origin
        data_type: varchar
        description: The origin of the edge, if there is one.
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
      - name: prerequisite_id
        data_type: varchar
        description: "{{ doc('prerequisite_id') }}"
      - name: concept_id
        data_type: varchar
        description: "{{ doc('concept_id') }}"
      - name: needed_concept_id
        data_type: varchar
        description: The id of the needed concept.
      - name: rank
        data_type: bigint
        description: 1 for the collection's finding that most deserves a look.
      - name: reason
        data_type: varchar
        description: The evidence, in words.
