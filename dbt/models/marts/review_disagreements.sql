select
    collection,
    level,
    prerequisite,
    dependent,
    kind,
    said_yes,
    said_no,
    verdict,
    prerequisite_id,
    dependent_id
from {{ with_pair_ids(source('lake', 'disagreements')) }}
