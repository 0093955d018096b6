# The paths are relative to the folder that dbt runs in, where `lake/` has a folder for each collection being built.
sources:
  - name: lake
    description: Parquet that the Python steps write for each collection. `prereq.core.lake` declares the columns.
    config:
      meta:
        external_location: read_parquet('lake/*/{name}.parquet', union_by_name = true)
    tables:
      - name: concepts
        description: One row per concept, after corrections.
      - name: resources
        description: One row per listed resource, recording or teaching section.
      - name: redirects
        description: One row per id or name that a merge or a rename left behind.
      - name: sections
        description: One row per heading of a textbook.
      - name: transcripts
        description: One row per timed segment of a recording.
      - name: given_labels
        description: One row per row of a label sheet.
      - name: given_containment
        description: One row per row of a sheet that says which resource covers which concept.
      - name: reviews
        description: One row per verdict.
      - name: corrections
        description: One row per row of a corrections sheet.
      - name: settled_labels
        description: One row per pair that a label, a vote or an approval settles.
      - name: sheet_problems
        description: One row per fault found in a sheet.
      - name: coverings
        description: One row per resource and concept that it mentions or teaches.
      - name: mentions
        description: One row per place where a resource names a concept.
      - name: placements
        description: One row per video that takes the chapter and topic of the nearest section.
      - name: model_labels
        description: One row per pair that a language model was asked about.
      - name: scores
        description: One row per candidate pair and model.
      - name: models
        description: One row per model and level.
      - name: metrics
        description: One row per model and kind of held-out data.
      - name: held_out
        description: One row per held-out pair and model.
      - name: importances
        description: One row per feature of a model.
      - name: curriculum_reasons
        description: One row per pair that the reference curriculum supports.
      - name: needs
        description: One row per direct prerequisite of an item.
      - name: item_states
        description: One row per item, with its place in the graph.
      - name: disagreements
        description: One row per pair on which reviewers differ.
      - name: graph_problems
        description: One row per verdict that the graph cannot follow.
      - name: edges
        description: One row per direct edge.
      - name: dropped_edges
        description: One row per edge that conflicts with stronger evidence.

  - name: clicks
    description: Each collection's part of the clickstream dumps, summed over months.
    config:
      meta:
        external_location: read_parquet('lake/*/{name}.parquet', union_by_name = true)
    tables:
      - name: click_articles
        description: One row per concept, with its article.
      - name: click_links
        description: One row per link on a short path. An article's id differs between collections, so joins need no other key.
