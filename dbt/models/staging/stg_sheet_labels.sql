-- Containment goes through the same sampling and splits as a third level, with the resource first.
select
    collection,
    level,
    prerequisite,
    dependent,
    label,
    file,
    row_number
from {{ source('lake', 'given_labels') }}
union all
select
    collection,
    'containment' as level,
    resource as prerequisite,
    concept as dependent,
    label,
    file,
    row_number
from {{ source('lake', 'given_containment') }}
