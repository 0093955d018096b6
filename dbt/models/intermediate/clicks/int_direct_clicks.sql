select
    collection,
    prev_id,
    curr_id,
    n
from {{ source('clicks', 'click_links') }}
where step = 'direct'
