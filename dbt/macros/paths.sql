{# The first arguments of `find_items` and `walk_edges`, from a CTE `graph` that holds the row of `find_graph`. #}
{% macro graph_arguments() -%}
    (select collection from graph), (select level from graph)
{%- endmacro %}

{# The columns of `best_lessons` that paths give last, since programs may rely on the order of the others. #}
{% macro later_columns() -%}
    id, resource_id, printed_page, printed_last_page, stage, "end", url
{%- endmacro %}
