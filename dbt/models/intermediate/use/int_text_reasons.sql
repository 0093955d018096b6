{{ config(materialized='view') }}

with pairs as (
    select * from {{ ref('int_explained_pairs') }}
    where level = 'concept'
),

phrases as (
    select * from {{ ref('int_phrases') }}
),

own_words as (
    select * from {{ ref('int_own_words') }}
),

found as (
    select
        pairs.*,
        own_words.kind,
        own_words.text,
        phrases.stem
    from pairs
    inner join phrases on pairs.collection = phrases.collection and pairs.prerequisite = phrases.concept
    inner join own_words on pairs.collection = own_words.collection and pairs.dependent = own_words.concept
    where contains(own_words.words, phrases.words) and contains(own_words.text, phrases.capitals)
    qualify
        row_number() over (
            partition by pairs.collection, pairs.prerequisite, pairs.dependent, own_words.kind
            order by own_words.number, phrases.stem
        ) = 1
)

select
    collection,
    level,
    prerequisite,
    dependent,
    kind,
    if(
        kind = 'name',
        concat('The name “', dependent, '” builds on “', prerequisite, '”.'),
        concat('The description of “', dependent, '” says: “', {{ excerpt('text', 'stem') }}, '”')
    ) as reason
from found
