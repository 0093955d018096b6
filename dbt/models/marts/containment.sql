select
    collection,
    prerequisite as resource,
    dependent as concept,
    label,
    origin,
    is_balanced,
    split,
    fold
from {{ ref('int_label_sets') }}
where level = 'containment'
