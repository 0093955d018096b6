with typed as (
    select distinct unnest(cast(typed_names as varchar[])) as name
),

spellings as (
    select * from {{ ref('spellings') }}
    where collection = in_collection and (only_level is null or level = only_level)
),

fits as (
    select
        typed.name,
        spellings.level,
        spellings.item,
        [
            case
                when spellings.is_name and nfc_normalize(spellings.spelling) = nfc_normalize(typed.name) then 0
                when fold_name(spellings.spelling) = fold_name(typed.name) then 1
                else 2
            end,
            case when spellings.level = preferred_level then 0 else 1 end,
            case when spellings.is_name then 0 else 1 end,
            case when nfc_normalize(spellings.spelling) = nfc_normalize(typed.name) then 0 else 1 end
        ] as distance
    from typed
    inner join spellings on spellings.match_key = uninflect_name(fold_name(typed.name))
),

best as (
    select distinct
        name,
        level,
        item
    from fits
    qualify distance = min(distance) over (partition by name)
),

gathered as (
    select
        typed.name,
        min(best.level) as level,
        list(best.item order by best.item) as rivals,
        count(best.item) as matches
    from typed
    left join best on typed.name = best.name
    where typed.name is not null
    group by typed.name
)

select
    name,
    level,
    rivals[1] as item
from gathered
where
    case matches
        when 1 then true
        when 0
            then error(format(
                '{} has no {} called “{}”.', in_collection, coalesce(only_level, 'concept or resource'), name
            ))
        else error(format('“{}” could mean “{}”. Give one of those.', name, array_to_string(rivals, '”, “')))
    end
