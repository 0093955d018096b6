with coverings as (
    select * from {{ ref('coverings') }}
)

select
    collection,
    concept,
    resource,
    teaches,
    row_number() over (partition by collection, concept order by teaches desc, mentions desc, resource asc) as rank
from coverings
where teaches >= 0.5
