{#
    Where to look, in words: "a.mp4 at 2:05-9:30", "Physics, pages 173-175 (pages 3-5 of the file)", "Loops, slide 4" or
    "Physics, “Speed”". A book with no title is named by its file. It reads the columns file, book_title, file_title,
    start, page, last_page, printed_page and printed_last_page. `heading` is the column for a book with no pages,
    and `end` that for the end of a passage. The editor words a new pin alike, in `serve/guide/redraw.py`.
#}
{% macro place(heading='null', end='null::double') -%}
    coalesce(book_title || coalesce(', ' || file_title, ''), file) || case
        when start is not null
            then concat(' at ', {{ clock('start') }}, '-' || {{ clock(end) }})
        when printed_page <> cast(page as varchar)
            then concat(
                ', ', {{ pages('printed_page', 'printed_last_page') }}, ' (', {{ pages('page', 'last_page') }}, ' of the file)'
            )
        when page is not null and file ilike '%.pptx' then ', ' || {{ pages('page', 'last_page', 'slide') }}
        when page is not null then ', ' || {{ pages('page', 'last_page') }}
        else coalesce(', “' || {{ heading }} || '”', '')
    end
{%- endmacro %}

{% macro clock(seconds) -%}
    printf('%d:%02d', cast(floor({{ seconds }} / 60) as bigint), cast(floor({{ seconds }}) as bigint) % 60)
{%- endmacro %}

{% macro pages(first, last, unit='page') -%}
    if({{ last }} <> {{ first }}, concat('{{ unit }}s ', {{ first }}, '-', {{ last }}), '{{ unit }} ' || {{ first }})
{%- endmacro %}
