select
    collection,
    resource,
    file,
    start,
    "end",
    text,
    origin
from {{ source('lake', 'transcripts') }}
