select
    collection,
    resource,
    title,
    text,
    kind,
    file,
    series,
    position,
    subject,
    grade,
    chapter,
    topic,
    subtopic,
    page,
    last_page,
    minutes
from {{ source('lake', 'resources') }}
