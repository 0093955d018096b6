sources:
  - name: lake
    description: Parquet that the Python steps wrote for the collections being built. `prereq/lake.py` has the columns.
    tables:
      - name: concepts
      - name: resources
      - name: given_labels
      - name: given_containment
      - name: reviews
      - name: sheet_problems
      - name: sections
      - name: transcripts
      - name: scores
      - name: models
      - name: metrics
      - name: held_out
      - name: importances
      - name: coverings
      - name: edges
      - name: dropped_edges
      - name: redirects
      - name: corrections
      - name: model_labels
      - name: curriculum_reasons
