models:
  - name: misordered_resources
    description: >-
      Resources that come before a prerequisite in their own book or course. One row for each edge that the order
      breaks.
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
        description: The concept that the early resource is the first to teach. Null where the edge joins the resources themselves.
      - name: needed_concept
        data_type: varchar
        description: Its prerequisite, which the later resource first teaches.
      - name: score
        data_type: double
        description: The score of the edge.
      - name: origin
        data_type: varchar
        description: The origin of the edge.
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
