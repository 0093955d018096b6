models:
  - name: items
    description: One row per concept or resource, with its depth in the graph.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, id]}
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
      - name: title
        data_type: varchar
        description: A resource's title, or else the item's name.
      - name: summary
        data_type: varchar
        description: The opening of its description or text.
      - name: aliases
        data_type: varchar[]
        description: Other names of a concept.
      - name: depth
        data_type: integer
        description: How many edges the longest chain that ends here has. Sorting by it gives a learning order.
      - name: id
        data_type: varchar
        description: "{{ doc('id') }}"

unit_tests:
  - name: depth_is_the_longest_chain_within_a_collection
    model: items
    given:
      - input: ref('concepts')
        format: csv
        rows: |
          collection,concept
          one,a
          one,b
          one,c
          one,d
          one,e
          two,d
      - input: ref('resources')
        rows: [{collection: one, resource: d}]
      - input: ref('edges')
        format: csv
        rows: |
          collection,level,prerequisite,dependent
          one,concept,a,b
          one,concept,b,d
          one,concept,c,d
    expect:
      format: csv
      rows: |
        collection,level,item,depth
        one,concept,a,0
        one,concept,b,1
        one,concept,c,0
        one,concept,d,2
        one,concept,e,0
        one,resource,d,0
        two,concept,d,0
