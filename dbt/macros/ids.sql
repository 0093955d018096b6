{#
    A relation with an id beside each column that names an item. `levels` maps such a column to SQL for its level.
    The id is null where no item has the name.
#}
{% macro with_ids(relation, levels) -%}
    (
        select
            named.*
            {%- for column in levels %}, {{ column }}_ids.id as {{ column }}_id{% endfor %}
        from {{ relation }} as named
        {%- for column, level in levels.items() %}
        left join {{ ref('stg_items') }} as {{ column }}_ids
            on named.collection = {{ column }}_ids.collection
            and {{ level }} = {{ column }}_ids.level
            and named.{{ column }} = {{ column }}_ids.item
        {%- endfor %}
    )
{%- endmacro %}

{% macro with_pair_ids(relation, level='named.level') -%}
    {{ with_ids(relation, {'prerequisite': level, 'dependent': level}) }}
{%- endmacro %}

{% macro with_concept_pair_ids(relation) -%}
    {{ with_pair_ids(relation, "'concept'") }}
{%- endmacro %}

{# For the columns `concept` and `resource`, which are named after their levels. #}
{% macro with_item_ids(relation, columns) -%}
    {%- set levels = {} -%}
    {%- for column in columns %}{% set _ = levels.update({column: "'" ~ column ~ "'"}) %}{% endfor -%}
    {{ with_ids(relation, levels) }}
{%- endmacro %}
