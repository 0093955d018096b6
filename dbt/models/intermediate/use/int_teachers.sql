with coverings as (
    select * from {{ ref('coverings') }}
),

resources as (
    select * from {{ ref('resources') }}
)

select
    coverings.collection,
    coverings.concept,
    coverings.resource,
    coverings.teaches,
    row_number() over (
        partition by coverings.collection, coverings.concept
        -- First what a learner can open, and then what is named after the concept. Between near equals, a video.
        order by
            resources.file is null asc,
            coalesce(rtrim(lower(resources.title), 's') = rtrim(lower(coverings.concept), 's'), false) desc,
            round(coverings.teaches, 1) desc,
            resources.kind = 'video' desc,
            coverings.teaches desc,
            coverings.resource asc
    ) as rank
from coverings
inner join resources using (collection, resource)
where coverings.teaches >= 0.5
