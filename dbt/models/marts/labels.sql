select
    collection,
    level,
    prerequisite,
    dependent,
    label,
    origin,
    hops,
    is_reviewed,
    is_balanced,
    split,
    fold
from {{ ref('int_label_sets') }}
where level <> 'containment'
