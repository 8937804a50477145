{#- Any text as a SQL literal. -#}
{% macro text(value) %}
    {{- return(adapter.dispatch('text', 'fraud_warehouse')(value | string)) -}}
{% endmacro %}

{% macro default__text(value) %}
    {{- return("'" ~ value.replace("'", "''") ~ "'") -}}
{% endmacro %}


{#- A whole number from 0 to 2^32 - 1 that is the same for the same text on every engine. -#}
{% macro stable_hash(expression) %}
    {{- return(adapter.dispatch('stable_hash', 'fraud_warehouse')(expression)) -}}
{% endmacro %}

{% macro default__stable_hash(expression) -%}
    cast('0x' || substr(md5({{ expression }}), 1, 8) as bigint)
{%- endmacro %}


{#- The text at a path such as '$[0].name' in JSON text, or null. -#}
{% macro json_text(json, path) %}
    {{- return(adapter.dispatch('json_text', 'fraud_warehouse')(json, path)) -}}
{% endmacro %}

{% macro default__json_text(json, path) -%}
    json_extract_string({{ json }}, {{ path }})
{%- endmacro %}


{#- A hash that may be combined over rows with bit_xor. One hash() alone only XORs in its last argument, so two
    rows that changed in the same way would cancel out. -#}
{% macro row_digest(columns) -%}
    hash(hash({{ columns }}))
{%- endmacro %}
