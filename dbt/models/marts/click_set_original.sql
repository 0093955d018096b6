select
    collection,
    prerequisite,
    dependent,
    label,
    prerequisite_id,
    dependent_id
from {{ with_concept_pair_ids(ref('int_click_sets')) }}
where not is_closed
