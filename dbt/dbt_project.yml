name: prereq
profile: prereq
restrict-access: true  # a home's own models may read only what is published

flags:
  send_anonymous_usage_stats: false
  version_check: false

models:
  prereq:
    +materialized: table
    marts:
      +access: public
      +contract: {enforced: true}
    views:
      +access: public
      +materialized: view
      +contract: {enforced: true}
    functions:
      +access: public
      +materialized: table_function
