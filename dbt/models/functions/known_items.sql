with graph as materialized (
    select * from {{ ref('find_graph') }}(in_collection, at_level)
),

named as materialized (
    select
        *,
        level = lower(at_level) as is_at_level
    from {{ ref('find_items') }}({{ graph_arguments() }}, null, known)
),

known_across as (
    select item from named
    where not is_at_level
    union
    select item from {{ ref('walk_edges') }}(
        (select collection from graph),
        (select case level when 'concept' then 'resource' else 'concept' end from graph),
        (select list(item) filter (where not is_at_level) from named),
        true
    )
),

taught as (
    select
        lessons.item as concept,
        lessons.resource,
        graph.level
    from {{ ref('lessons') }} as lessons
    inner join graph on lessons.collection = graph.collection
    where lessons.level = 'concept'
),

seeds as materialized (
    select item from named
    where is_at_level
    union
    -- A learner who has finished a resource knows what it teaches.
    select taught.concept
    from taught
    inner join known_across on taught.resource = known_across.item
    where taught.level = 'concept'
    union
    -- A learner who knows all that a resource teaches can skip it.
    select taught.resource
    from taught
    left join known_across on taught.concept = known_across.item
    where taught.level = 'resource'
    group by taught.resource
    having count(known_across.item) = count(*)
)

select item from seeds
union
select item from {{ ref('walk_edges') }}({{ graph_arguments() }}, (select list(item) from seeds), true)
