select
    collection,
    concept,
    articles.article,
    articles.wiki,
    articles.origin,
    coalesce(articles.is_in_dumps, false) as is_in_dumps,
    coalesce(articles.related_articles, []) as related_articles,
    coalesce(articles.unrelated_articles, []) as unrelated_articles,
    concepts.id as concept_id
from {{ ref('stg_concepts') }} as concepts
left join {{ source('clicks', 'click_articles') }} as articles using (collection, concept)
