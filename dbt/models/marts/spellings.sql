with concepts as (
    select * from {{ ref('concepts') }}
),

resources as (
    select * from {{ ref('resources') }}
),

redirects as (
    select * from {{ ref('redirects') }}
),

items as (
    select
        collection,
        'concept' as level,
        concept as item,
        id,
        aliases
    from concepts
    union all
    select
        collection,
        'resource' as level,
        resource as item,
        id,
        -- A section is "algebra: 2.1 Fractions", and readers know it as "2.1 Fractions".
        [title, regexp_extract(resource, ': (.+)', 1)] as aliases
    from resources
),

written as (
    select
        * exclude (aliases),
        unnest([item, id]) as spelling,
        true as is_name
    from items
    union all
    select
        * exclude (aliases),
        unnest(aliases) as spelling,
        false as is_name
    from items
    union all
    select
        items.collection,
        items.level,
        items.item,
        items.id,
        unnest([redirects.old_name, redirects.old_id]) as spelling,
        false as is_name
    from items
    inner join redirects using (collection, level, id)
)

select
    collection,
    level,
    item,
    id as item_id,
    spelling,
    bool_or(is_name) as is_name,
    uninflect_name(fold_name(spelling)) as match_key
from written
where spelling <> ''
group by collection, level, item, id, spelling
