{#
    Where to look, in words: "a.mp4 at 2:05" or "b.pdf, pages 173-175 (pages 3-5 of the file)".
    It reads the columns file, start, page, last_page, printed_page and printed_last_page.
#}
{% macro place() -%}
    file || case
        when start is not null
            then printf(' at %d:%02d', cast(floor(start / 60) as bigint), cast(floor(start) as bigint) % 60)
        when printed_page <> cast(page as varchar)
            then concat(
                ', ', {{ pages('printed_page', 'printed_last_page') }}, ' (', {{ pages('page', 'last_page') }}, ' of the file)'
            )
        else coalesce(', ' || {{ pages('page', 'last_page') }}, '')
    end
{%- endmacro %}

{% macro pages(first, last) -%}
    if({{ last }} <> {{ first }}, concat('pages ', {{ first }}, '-', {{ last }}), 'page ' || {{ first }})
{%- endmacro %}
