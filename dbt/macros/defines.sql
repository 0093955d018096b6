{# Whether a text has the wording of a definition of a name: "is called the flux", "flux is the ...", "(or flux)". #}
{% macro defines(text, name) -%}
    regexp_matches(
        replace(lower({{ text }}), lower({{ name }}), chr(1)),
        '(called|call( \w+){0,2}|known as|termed|define|define[sd] as|referred to as|idea of|\(or)'
        || ' (an? |the |its )?.?\x01e?s?\b'
        || '|\((an? |the )?\x01e?s?\)'
        || '|\x01e?s?( \([^)]*\))?(, (which (is|are)|that is|or)|:'
        || '| (is (an?|the|defined|simply)|are (the|defined)|refers? to|means|deals with|consists? of))\b'
    )
{%- endmacro %}
