{% set reach = 200 %}
{# Of two mentions that are equally near, the one within the explanation wins. #}
{% set distance = 'abs(mentions."offset" - wanted.anchor - 0.25)' %}

with uses as (
    select * from {{ ref('int_uses') }}
),

mentions as (
    select * from {{ source('lake', 'mentions') }}
),

resources as (
    select * from {{ ref('resources') }}
),

wanted as (
    select distinct
        collection,
        resource,
        concept,
        anchor
    from uses
),

nearest as (
    select
        collection,
        resource,
        concept,
        wanted.anchor,
        arg_min(mentions."offset", {{ distance }}) as "offset",
        arg_min_null(mentions.page, {{ distance }}) as page,
        arg_min_null(mentions.printed_page, {{ distance }}) as printed_page,
        arg_min_null(mentions.start, {{ distance }}) as start
    from wanted
    inner join mentions using (collection, resource, concept)
    group by collection, resource, concept, wanted.anchor
),

windows as (
    select
        nearest.*,
        substring(
            resources.text, greatest(nearest."offset" - {{ reach }}, 0) + 1, least(nearest."offset", {{ reach }})
        ) as lead_in,
        substring(resources.text, nearest."offset" + 1, {{ reach }}) as follow_on
    from nearest
    inner join resources using (collection, resource)
),

halves as (
    select
        * exclude (lead_in, follow_on),
        list_last({{ sentences('lead_in') }}) as head,
        list_first({{ sentences('follow_on') }}) as tail
    from windows
)

select
    collection,
    resource,
    concept,
    anchor,
    page,
    printed_page,
    start,
    -- A sentence that outruns the window is cut between words.
    trim(concat(
        if(length(head) < {{ reach }}, head, '…' || substring(head, strpos(head, ' ') + 1)),
        if(length(tail) < {{ reach }}, tail, regexp_replace(tail, ' [^ ]*$', '') || '…')
    )) as quote
from halves
