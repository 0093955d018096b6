# Tables about the release as a whole, which publishing fills. Their form is that of dbt's marts.
models:
  - name: release
    description: One row, for the release that this file holds.
    columns:
      - {name: id, data_type: varchar, description: "Its folder under `releases/`."}
      - {name: created_at, data_type: timestamp, description: "When it was published, in UTC."}
      - {name: previous_id, data_type: varchar, description: The release that was live before it.}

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
