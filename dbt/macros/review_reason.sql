{# Reasons are exported and shown to learners, so this omits the name, the note and the sheet, which may bear a name. #}
{% macro review_reason(review) -%}
    concat('A reviewer said ', if({{ review }}.label = 1, 'yes', 'no'), ' on ' || {{ review }}.reviewed_on, '.')
{%- endmacro %}
