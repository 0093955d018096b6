with graph as materialized (
    select * from {{ ref('find_graph') }}(in_collection, at_level)
),

ends as materialized (
    select
        list(item) filter (where name = first_item) as firsts,
        list(item) filter (where name = last_item) as lasts
    from {{ ref('find_items') }}({{ graph_arguments() }}, (select level from graph), [first_item, last_item])
),

onward as (
    select item from {{ ref('walk_edges') }}({{ graph_arguments() }}, (select firsts from ends), false)
    union
    select unnest(firsts) as item from ends
),

backward as (
    select item from {{ ref('walk_edges') }}({{ graph_arguments() }}, (select lasts from ends), true)
    union
    select unnest(lasts) as item from ends
)

select links.* from {{ ref('edges_at') }}(in_collection, at_level) as links
semi join onward on links.prerequisite = onward.item
semi join backward on links.dependent = backward.item
