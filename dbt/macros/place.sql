{# Where to look, in words: "a.mp4 at 2:05" or "b.pdf, pages 173-175 (pages 3-5 of the file)". #}
{% macro place(row) -%}
    {%- set in_file = pages(row ~ '.page', row ~ '.last_page') -%}
    {%- set printed = pages(row ~ '.printed_page', row ~ '.printed_last_page') -%}
    {{ row }}.file || case
        when {{ row }}.start is not null
            then printf(
                ' at %d:%02d',
                cast(floor({{ row }}.start / 60) as bigint), cast(floor({{ row }}.start) as bigint) % 60
            )
        when {{ row }}.printed_page <> cast({{ row }}.page as varchar)
            then concat(', ', {{ printed }}, ' (', {{ in_file }}, ' of the file)')
        else coalesce(', ' || {{ in_file }}, '')
    end
{%- endmacro %}

{% macro pages(first, last) -%}
    if({{ last }} <> {{ first }}, concat('pages ', {{ first }}, '-', {{ last }}), 'page ' || {{ first }})
{%- endmacro %}
