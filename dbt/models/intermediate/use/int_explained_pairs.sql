select
    collection,
    level,
    prerequisite,
    dependent
from {{ ref('needs') }}
union
select
    collection,
    level,
    prerequisite,
    dependent
from {{ ref('close_calls') }}
