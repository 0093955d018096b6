with collections as (
    select distinct collection from {{ ref('items') }}
),

fits as (
    select collection from collections
    where fold_name(collection) = fold_name(typed_collection)
    qualify rank() over (order by collection = typed_collection desc) = 1
),

counted as (
    select
        min(collection) as collection,
        count(*) as matches
    from fits
)

select
    collection,
    lower(typed_level) as level
from counted
where
    case
        when matches <> 1 then error(concat('There is no collection “', typed_collection, '”.'))
        when lower(typed_level) in ('concept', 'resource') then true
        else error(concat('The level is concept or resource, and not “', typed_level, '”.'))
    end
