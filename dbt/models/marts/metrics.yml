models:
  - name: metrics
    description: One row per model and kind of held-out data, from the nightly split or from `prereq evaluate`.
    data_tests:
      - primary_key:
          arguments: {columns: [collection, level, model, holdout, folds]}
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: "{{ doc('level') }}"
      - name: model
        data_type: varchar
        description: "{{ doc('model') }}"
      - name: holdout
        data_type: varchar
        description: "{{ doc('holdout') }}"
      - name: pairs
        data_type: integer
        description: How many pairs were graded.
      - name: folds
        data_type: integer
        description: Over how many folds. The nightly run has 1.
      - name: accuracy
        data_type: double
        description: Accuracy at a score of 0.5.
      - name: f1
        data_type: double
        description: F1 at a score of 0.5.
      - name: auc
        data_type: double
        description: Area under the ROC curve.
      - name: ap
        data_type: double
        description: Average precision.
      - name: brier
        data_type: double
        description: Mean squared error of the scores.
      - name: auc_spread
        data_type: double
        description: Standard deviation of `auc` over the folds.
      - name: ap_spread
        data_type: double
        description: Standard deviation of `ap` over the folds.
