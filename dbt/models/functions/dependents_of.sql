with graph as materialized (
    select * from {{ ref('find_graph') }}(in_collection, at_level)
),

found as materialized (
    select list(item) as names from {{ ref('find_items') }}({{ graph_arguments() }}, (select level from graph), targets)
)

select * from {{ ref('walk_edges') }}({{ graph_arguments() }}, (select names from found), false)
