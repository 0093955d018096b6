with articles as (
    select
        collection,
        count(*) as concepts,
        count(article) as concepts_with_article,
        count(*) filter (where is_in_dumps) as concepts_in_dumps
    from {{ ref('concept_articles') }}
    group by collection
),

given as (
    select * from {{ ref('labels') }}
    where level = 'concept' and origin = 'given'
),

reached as (
    select
        collection,
        prerequisite,
        dependent,
        case when weight_sum > 0 then 0 when navigation_1 + backward_navigation_1 > 0 then 1 else 2 end as intermediates
    from {{ ref('click_features') }}
),

sizes as (
    select
        collection,
        'all' as pair_set,
        concepts * (concepts - 1) as pairs
    from articles
    union all
    select
        collection,
        'given' as pair_set,
        count(*) as pairs
    from given
    group by collection
),

covered as (
    select
        collection,
        'all' as pair_set,
        intermediates
    from reached
    union all
    select
        collection,
        'given' as pair_set,
        reached.intermediates
    from reached
    semi join given using (collection, prerequisite, dependent)
),

counts as (
    select
        collection,
        pair_set,
        count(*) filter (where intermediates = 0) as direct,
        count(*) filter (where intermediates <= 1) as within_one,
        count(*) as within_two
    from covered
    group by collection, pair_set
)

select
    collection,
    pair_set,
    articles.concepts,
    articles.concepts_with_article,
    articles.concepts_in_dumps,
    sizes.pairs,
    coalesce(counts.direct / sizes.pairs, 0) as direct,
    coalesce(counts.within_one / sizes.pairs, 0) as one_intermediate,
    coalesce(counts.within_two / sizes.pairs, 0) as two_intermediates
from sizes
inner join articles using (collection)
left join counts using (collection, pair_set)
