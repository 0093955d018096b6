{{ config(materialized='view') }}

{% set most_concepts = 3 %}

with pairs as (
    select * from {{ ref('int_explained_pairs') }}
    where level = 'resource'
),

assumed as (
    select
        *,
        concat('“', concept, '”', ' (' || {{ clock('start') }} || '-' || {{ clock('"end"') }} || ')') as passage
    from {{ ref('int_assumed_concepts') }}
)

select
    pairs.collection,
    pairs.level,
    pairs.prerequisite,
    pairs.dependent,
    'passage' as kind,
    concat(
        'It assumes what the prerequisite teaches: ',
        array_to_string(
            list(assumed.passage order by assumed.weight desc, assumed.concept asc)[:{{ most_concepts }}], ', '
        ),
        '.'
    ) as reason,
    pairs.prerequisite as cited_resource,
    arg_max(assumed.passage, assumed.weight) as cited_place,
    arg_max(assumed.start, assumed.weight) as cited_start
from pairs
inner join assumed
    on
        pairs.collection = assumed.collection
        and pairs.dependent = assumed.resource
        and pairs.prerequisite = assumed.lesson
group by pairs.collection, pairs.level, pairs.prerequisite, pairs.dependent
