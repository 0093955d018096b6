with resources as (
    select * from {{ ref('resources') }}
),

transcripts as (
    select * from {{ ref('transcripts') }}
),

spellings as (
    select * from {{ ref('int_spellings') }}
),

-- Only what a reason will show is searched for.
wanted as (
    select distinct
        collection,
        resource,
        concept
    from {{ ref('int_uses') }}
),

texts as (
    select
        collection,
        resource,
        start,
        text
    from transcripts
    union all
    select
        collection,
        resource,
        null as start,
        resources.text
    from resources
    anti join transcripts using (collection, resource)
),

split_texts as (
    select
        collection,
        resource,
        texts.start,
        {{ sentences('texts.text') }} as sentences
    from texts
    semi join wanted using (collection, resource)
),

sentences as (
    select
        collection,
        resource,
        start,
        generate_subscripts(sentences, 1) as number,
        unnest(sentences) as sentence
    from split_texts
),

passages as (
    select
        *,
        lower(sentence) as lowered
    from sentences
),

sought as materialized (
    select
        wanted.*,
        spellings.words,
        spellings.stem
    from wanted
    inner join spellings using (collection, concept)
),

found as (
    select
        passages.*,
        sought.concept,
        sought.stem
    from passages
    inner join sought using (collection, resource)
    where {{ names('passages.sentence', 'passages.lowered', 'sought') }}
),

-- A lecture names its topics in its first minute, and teaches each where the mentions come thickest.
counted as (
    select
        *,
        count(*) over (
            partition by collection, resource, concept order by start range between current row and 120 following
        ) as mentions_ahead
    from found
)

select
    collection,
    resource,
    concept,
    start,
    {{ excerpt('sentence', 'stem') }} as quote
from counted
qualify
    row_number() over (
        partition by collection, resource, concept
        -- A very short line is more likely a heading than a sentence.
        order by mentions_ahead desc, start asc, length(sentence) < 30 asc, number asc, stem asc
    ) = 1
