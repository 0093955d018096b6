name: prereq
profile: prereq

flags:
  send_anonymous_usage_stats: false
  version_check: false

models:
  prereq:
    staging:
      +materialized: view
    intermediate:
      +materialized: table
    marts:
      +materialized: table
