{# Whether a text has the wording of a definition of a name: "is called the flux", "flux is the ...". #}
{% macro defines(text, name) -%}
    regexp_matches(
        replace(lower({{ text }}), lower({{ name }}), chr(1)),
        '(called|known as|termed|define|define[sd] as|referred to as) (an? |the |its )?.?\x01e?s?\b'
        || '|(^|[\n.:] ?|\b(an?|the) )\x01e?s?( \([^)]*\))? (is (an?|the|defined)|are defined|refers? to|means)\b'
    )
{%- endmacro %}
