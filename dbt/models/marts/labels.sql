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
    fold,
    prerequisite_id,
    dependent_id
from {{ with_pair_ids(ref('int_label_sets')) }}
where level <> 'containment'
