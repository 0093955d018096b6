with recursive edges as (
    select * from {{ ref('edges') }}
),

listed as (
    select
        collection,
        'concept' as level,
        concept as item,
        concept as title,
        description as text,
        aliases
    from {{ ref('concepts') }}
    union all
    select
        collection,
        'resource' as level,
        resource as item,
        coalesce(nullif(title, ''), resource) as title,
        text,
        null as aliases
    from {{ ref('resources') }}
),

-- Round n holds the items that a chain of n edges ends at. It stops because the edges have no cycle.
rounds (collection, level, item, depth) as (
    select distinct
        collection,
        level,
        dependent as item,
        1 as depth
    from edges
    union all
    select distinct
        edges.collection,
        edges.level,
        edges.dependent as item,
        rounds.depth + 1 as depth
    from rounds
    inner join edges
        on rounds.collection = edges.collection and rounds.level = edges.level and rounds.item = edges.prerequisite
),

depths as (
    select
        collection,
        level,
        item,
        max(depth) as depth
    from rounds
    group by collection, level, item
)

select
    listed.collection,
    listed.level,
    listed.item,
    listed.title,
    if(length(listed.text) > 220, regexp_replace(left(listed.text, 220), '\s+\S*$', '') || '…', listed.text) as summary,
    coalesce(listed.aliases, []) as aliases,
    coalesce(depths.depth, 0) as depth
from listed
left join depths using (collection, level, item)
