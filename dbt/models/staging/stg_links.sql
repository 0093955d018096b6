select
    collection,
    resource,
    url_before_second
from {{ source('lake', 'resources') }}
