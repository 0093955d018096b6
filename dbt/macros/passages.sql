{# Lower-case words between single spaces, with English plurals folded. #}
{% macro plain_words(text) -%}
    regexp_replace(
        regexp_replace(regexp_replace(' ' || lower({{ text }}) || ' ', '[^\pL\pM\pN]+', ' ', 'g'), '(\S\S)ies ', '\1y ', 'g'),
        '(\S\S[^s ])s ', '\1 ', 'g'
    )
{%- endmacro %}

{% macro sentences(text) -%}
    string_split(replace(replace({{ text }}, '. ', '.' || chr(10)), '? ', '?' || chr(10)), chr(10))
{%- endmacro %}

{# A sentence as it is, or the part around the stem where it is too long to quote. #}
{% macro excerpt(text, stem) -%}
    if(
        length({{ text }}) <= 280,
        trim({{ text }}),
        '…' || substring({{ text }}, greatest(1, strpos(lower({{ text }}), {{ stem }}) - 120), 260) || '…'
    )
{%- endmacro %}
