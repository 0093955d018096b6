models:
  - name: stg_concepts
    description: One row per concept.
  - name: stg_items
    description: One row per concept or resource, with its id.
  - name: stg_links
    description: One row per resource, with the address that opens it at a second, less that second.
  - name: stg_sheet_labels
    description: One row per row of a label sheet, with containment as a third level.
