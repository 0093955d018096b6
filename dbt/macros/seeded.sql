{# A repeatable number from 0 to 2^32. It is md5 because hash() changes between DuckDB versions. #}
{% macro seeded(purpose, key) -%}
    cast('0x' || left(md5(concat_ws(chr(9), '{{ var("seed", 0) }}', '{{ purpose }}', {{ key }})), 8) as bigint)
{%- endmacro %}
