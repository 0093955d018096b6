select
    collection,
    prerequisite,
    dependent,
    label
from {{ ref('int_click_sets') }}
where not is_closed and is_balanced
