select
    collection,
    resource,
    file,
    position,
    level,
    number,
    title,
    chapter,
    section,
    subsection,
    page,
    last_page,
    text
from {{ source('lake', 'sections') }}
