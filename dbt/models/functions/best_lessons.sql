with first_lessons as (
    select * from {{ ref('lessons') }}
    where rank = 1
)

select
    items.item,
    items.title,
    items.depth,
    first_lessons.resource,
    first_lessons.resource_title,
    first_lessons.kind,
    first_lessons.file,
    first_lessons.start,
    first_lessons.page,
    first_lessons.last_page,
    first_lessons.minutes,
    first_lessons.place,
    items.id,
    first_lessons.resource_id,
    first_lessons.printed_page,
    first_lessons.printed_last_page,
    first_lessons.stage,
    first_lessons."end",
    first_lessons.url
from {{ ref('items') }} as items
semi join {{ ref('find_graph') }}(in_collection, at_level) using (collection, level)
left join first_lessons using (collection, level, item)
