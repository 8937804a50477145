{#- Keeps a row-level mart to the latest transactions and the open alerts. -#}
{% macro is_published(alias) -%}
    {{ alias }}.arrival_order in (select published.arrival_order from {{ ref('published_rows') }} as published)
{%- endmacro %}
