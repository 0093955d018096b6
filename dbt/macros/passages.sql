{# Lower-case words between single spaces, with English plurals folded as prereq.text.tokens folds them. #}
{% macro plain_words(text) -%}
    regexp_replace(
        regexp_replace(regexp_replace(' ' || lower({{ text }}) || ' ', '[^\pL\pM\pN]+', ' ', 'g'), '(\S\S)ies ', '\1y ', 'g'),
        '(\S\S[^s ])s ', '\1 ', 'g'
    )
{%- endmacro %}

{# Whether a text names a row of int_spellings. The cheap test comes first, and spares most texts the costly one. #}
{% macro names(text, lowered, spelling) -%}
    if(contains({{ lowered }}, {{ spelling }}.stem), contains({{ plain_words(text) }}, {{ spelling }}.words), false)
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
