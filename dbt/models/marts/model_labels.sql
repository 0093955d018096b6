select
    collection,
    level,
    prerequisite,
    dependent,
    label,
    model,
    quotation,
    prerequisite_id,
    dependent_id
from {{ with_pair_ids(source('lake', 'model_labels')) }}
