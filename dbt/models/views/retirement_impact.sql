with edges as (
    select * from {{ ref('edges') }}
),

lessons as (
    select * from {{ ref('lessons') }}
)

select
    collection,
    prerequisite as resource,
    level,
    dependent as item,
    'needs it' as effect,
    prerequisite_id as resource_id,
    dependent_id as item_id
from edges
where level = 'resource'
union all
select
    collection,
    min(resource) as resource,
    'concept' as level,
    item,
    'taught nowhere else' as effect,
    min(resource_id) as resource_id,
    item_id
from lessons
where level = 'concept'
group by collection, item, item_id
having count(*) = 1
