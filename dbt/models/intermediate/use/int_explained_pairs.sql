select
    collection,
    level,
    prerequisite,
    dependent
from {{ ref('edges') }}
union
select
    collection,
    level,
    prerequisite,
    dependent
from {{ ref('close_calls') }}
