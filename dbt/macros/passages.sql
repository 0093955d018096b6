{# Lower-case words between single spaces, with English plurals folded. #}
{% macro plain_words(text) -%}
    uninflect_name(regexp_replace(' ' || fold_name({{ text }}) || ' ', '(''s\b|[^\pL\pM\pN+#])+', ' ', 'g'))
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
