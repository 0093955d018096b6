select
    collection,
    prerequisite,
    dependent,
    label
from {{ ref('int_click_sets') }}
where is_closed and is_balanced
