models:
  - name: retirement_impact
    description: >-
      What would suffer directly if a resource were retired. `dependents_of` gives all that lies beyond.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: resource
        data_type: varchar
        description: The resource to be retired.
      - name: level
        data_type: varchar
        description: The level of the item.
      - name: item
        data_type: varchar
        description: The resource or concept that would suffer.
      - name: effect
        data_type: varchar
        description: "`needs it` for a resource, or `taught nowhere else` for a concept."
      - name: resource_id
        data_type: varchar
        description: "{{ doc('resource_id') }}"
      - name: item_id
        data_type: varchar
        description: "{{ doc('item_id') }}"
