with given as (
    select * from {{ ref('int_given_labels') }}
),

closure as (
    select * from {{ ref('int_closure') }}
    {% if var('depth', none) %}where hops <= {{ var('depth') }}{% endif %}
)

select
    *,
    'given' as origin
from given
union all by name
-- A given 0 outranks an implied 1.
select
    closure.*,
    1 as label,
    false as is_reviewed,
    'implied' as origin
from closure
anti join given using (collection, level, prerequisite, dependent)
