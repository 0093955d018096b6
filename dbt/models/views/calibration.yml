models:
  - name: calibration
    description: >-
      Held-out pairs in ten bands of score. In a calibrated model share_true is close to mean_score.
    columns:
      - name: collection
        data_type: varchar
        description: "{{ doc('collection') }}"
      - name: level
        data_type: varchar
        description: concept or resource.
      - name: model
        data_type: varchar
        description: "{{ doc('model') }}"
      - name: holdout
        data_type: varchar
        description: "{{ doc('holdout') }}"
      - name: band
        data_type: double
        description: "The lowest score of the band: 0, 0.1, ... 0.9."
      - name: pairs
        data_type: bigint
        description: How many held-out pairs scored in the band.
      - name: mean_score
        data_type: double
        description: Their mean score.
      - name: share_true
        data_type: double
        description: The share of them that are labelled 1.
