with pairs as (
    select * from {{ ref('int_explained_pairs') }}
),

concepts as (
    select * from {{ ref('concepts') }}
),

resources as (
    select * from {{ ref('resources') }}
),

spellings as (
    select * from {{ ref('int_spellings') }}
),

uses as (
    select * from {{ ref('int_uses') }}
),

quotes as (
    select * from {{ ref('int_quotes') }}
),

sought as (
    select
        pairs.*,
        spellings.words,
        spellings.stem
    from pairs
    inner join spellings on pairs.collection = spellings.collection and pairs.prerequisite = spellings.concept
    where pairs.level = 'concept'
),

named as (
    select distinct
        sought.collection,
        sought.level,
        sought.prerequisite,
        sought.dependent,
        'name' as kind,
        concat('The name “', sought.dependent, '” builds on “', sought.prerequisite, '”.') as reason
    from sought
    where {{ names('sought.dependent', 'lower(sought.dependent)', 'sought') }}
),

descriptions as (
    select
        collection,
        concept as dependent,
        generate_subscripts({{ sentences('description') }}, 1) as number,
        unnest({{ sentences('description') }}) as sentence
    from concepts
),

described as (
    select
        sought.collection,
        sought.level,
        sought.prerequisite,
        sought.dependent,
        'description' as kind,
        concat(
            'The description of “', sought.dependent, '” says: “',
            {{ excerpt('descriptions.sentence', 'sought.stem') }}, '”'
        ) as reason
    from sought
    inner join descriptions using (collection, dependent)
    where {{ names('descriptions.sentence', 'lower(descriptions.sentence)', 'sought') }}
    qualify
        row_number() over (
            partition by sought.collection, sought.prerequisite, sought.dependent
            order by descriptions.number, sought.stem
        ) = 1
),

cited as (
    select
        uses.*,
        resources.* exclude (collection, resource),
        quotes.start,
        quotes.quote
    from uses
    inner join resources using (collection, resource)
    left join quotes using (collection, resource, concept)
),

quoted as (
    select
        collection,
        level,
        prerequisite,
        dependent,
        'passage' as kind,
        concat(
            '“', coalesce(title, resource), '”',
            ' (' || {{ place('cited') }} || ')',
            if(
                level = 'concept',
                concat(' teaches “', dependent, '” and uses “', concept, '”'),
                concat(' uses “', concept, '”, which the prerequisite teaches')
            ),
            coalesce(': “' || quote || '”', '.')
        ) as reason
    from cited
)

select * from named
union all
select * from described
union all
select * from quoted
