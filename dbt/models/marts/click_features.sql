{% set measures = {
    'weight': 'int_direct_clicks', 'navigation_1': 'int_navigation_1', 'navigation_2': 'int_navigation_2'
} %}

with articles as (
    select * from {{ with_item_ids(source('clicks', 'click_articles'), ['concept']) }}
),

flows as (
    {% for measure, model in measures.items() %}
        select
            *,
            '{{ measure }}' as measure
        from {{ ref(model) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

-- Each flow is the forward measure of one pair and the backward measure of its reverse.
both_ways as (
    select
        collection,
        measure,
        n,
        unnest([prev_id, curr_id]) as a,
        unnest([curr_id, prev_id]) as b,
        unnest([true, false]) as is_forward
    from flows
),

pairs as (
    select
        {% for measure in measures %}
            max(if(measure = '{{ measure }}' and is_forward, n, 0)) as {{ measure }},
            max(if(measure = '{{ measure }}' and not is_forward, n, 0)) as backward_{{ measure }},
        {% endfor %}
        collection,
        a,
        b
    from both_ways
    group by collection, a, b
),

outgoing as (
    select
        articles.collection,
        articles.article_id,
        articles.concept,
        articles.concept_id,
        cast(coalesce(sum(direct.n), 0) as bigint) as total,
        coalesce(avg(direct.n), 0) as mean
    from articles
    left join {{ ref('int_direct_clicks') }} as direct on articles.article_id = direct.prev_id
    group by articles.collection, articles.article_id, articles.concept, articles.concept_id
)

select
    pairs.collection,
    from_a.concept as prerequisite,
    from_b.concept as dependent,
    pairs.weight,
    pairs.backward_weight,
    pairs.weight + pairs.backward_weight as weight_sum,
    abs(pairs.weight - pairs.backward_weight) as weight_diff,
    from_a.total as total_weight,
    from_a.mean as mean_weight,
    pairs.weight / greatest(from_a.total, 1) as normalized_weight,
    pairs.backward_weight / greatest(from_b.total, 1) as normalized_backward_weight,
    pairs.weight > from_a.mean as is_above_mean,
    pairs.backward_weight > from_b.mean as is_backward_above_mean,
    from_b.total as backward_total_weight,
    from_b.mean as backward_mean_weight,
    pairs.navigation_1,
    pairs.backward_navigation_1,
    pairs.navigation_2,
    pairs.backward_navigation_2,
    from_a.concept_id as prerequisite_id,
    from_b.concept_id as dependent_id
from pairs
inner join outgoing as from_a on pairs.a = from_a.article_id
inner join outgoing as from_b on pairs.b = from_b.article_id
