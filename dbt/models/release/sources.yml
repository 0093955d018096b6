sources:
  - name: release
    schema: main
    description: Tables about a release as a whole, which publishing writes into its database.
    tables:
      - name: release
        description: One row, for the release that this file holds.
        columns:
          - {name: id, data_type: varchar, description: "Its folder under `releases/`."}
          - {name: created_at, data_type: timestamp, description: "When it was published, in UTC."}
          - {name: previous_id, data_type: varchar, description: The release that was live before it.}
          - {name: format, data_type: integer, description: The version of the layout of these tables.}

      - name: collections
        description: One row per collection, with whether its tables match its sources.
        columns:
          - {name: collection, data_type: varchar, description: "{{ doc('collection') }}"}
          - {name: is_current, data_type: boolean, description: False when the last good build stands in for a failed one.}
          - {name: problem, data_type: varchar, description: Why it could not be brought up to date.}

      - name: source_files
        description: One row per file under `sources/`, and per downloaded dump.
        columns:
          - {name: path, data_type: varchar, description: The path relative to the home.}
          - {name: status, data_type: varchar, description: "`loaded` or `rejected`."}
          - {name: reason, data_type: varchar, description: Why it was rejected.}
          - {name: digest, data_type: varchar, description: The first 24 digits of its SHA-256.}

      - name: previous_edges
        description: The `edges` of the release before this one.
        columns:
          - {name: collection, data_type: varchar, description: "{{ doc('collection') }}"}
          - {name: level, data_type: varchar, description: "{{ doc('level') }}"}
          - {name: prerequisite, data_type: varchar, description: "{{ doc('prerequisite') }}"}
          - {name: dependent, data_type: varchar, description: "{{ doc('dependent') }}"}
          - {name: score, data_type: double, description: The score that the edge had.}
          - {name: origin, data_type: varchar, description: "`given` or `predicted`."}
          - {name: certainty, data_type: varchar, description: "{{ doc('certainty') }}"}
          - {name: prerequisite_id, data_type: varchar, description: "{{ doc('prerequisite_id') }}"}
          - {name: dependent_id, data_type: varchar, description: "{{ doc('dependent_id') }}"}

      - name: clickstream
        description: One row per wiki, month and pair of referrer and article. A view over Parquet files in the home.
        columns:
          - {name: wiki, data_type: varchar, description: "The wiki, such as `enwiki`."}
          - {name: month, data_type: varchar, description: "The month, as YYYY-MM."}
          - {name: prev, data_type: varchar, description: "The article that readers came from, or an `other-*` referrer."}
          - {name: curr, data_type: varchar, description: The article that they went to.}
          - {name: type, data_type: varchar, description: "`link`, `external` or `other`."}
          - {name: "n", data_type: bigint, description: How many times. Wikimedia leaves out counts under 10.}
