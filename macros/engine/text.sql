{#- Any text as a SQL literal. -#}
{% macro text(value) %}
    {{- return(adapter.dispatch('fraud_text', 'fraud_warehouse')(value | string)) -}}
{% endmacro %}

{% macro default__fraud_text(value) %}
    {{- return("'" ~ value.replace("'", "''") ~ "'") -}}
{% endmacro %}

{#- Spark reads backslashes as escapes, and fills in ${...} even between quotes. -#}
{% macro spark__fraud_text(value) %}
    {{- return("'" ~ value.replace('\\', '\\\\').replace("'", "\\'").replace('${', '$\\{') ~ "'") -}}
{% endmacro %}


{#- A whole number from 0 to 2^32 - 1 that is the same for the same text on every engine. -#}
{% macro stable_hash(expression) %}
    {{- return(adapter.dispatch('fraud_stable_hash', 'fraud_warehouse')(expression)) -}}
{% endmacro %}

{% macro default__fraud_stable_hash(expression) -%}
    cast('0x' || substr(md5({{ expression }}), 1, 8) as bigint)
{%- endmacro %}

{% macro spark__fraud_stable_hash(expression) -%}
    cast(conv(substr(md5({{ expression }}), 1, 8), 16, 10) as bigint)
{%- endmacro %}


{#- The text at a path such as '$[0].name' in JSON text, or null. -#}
{% macro json_text(json, path) %}
    {{- return(adapter.dispatch('fraud_json_text', 'fraud_warehouse')(json, path)) -}}
{% endmacro %}

{% macro default__fraud_json_text(json, path) -%}
    json_extract_string({{ json }}, {{ path }})
{%- endmacro %}

{% macro spark__fraud_json_text(json, path) -%}
    get_json_object({{ json }}, {{ path }})
{%- endmacro %}


{#- A JSON list of texts, as an array. -#}
{% macro json_texts(json) -%}
    from_json({{ json }}, {{ "'array<string>'" if target.type == 'spark' else "'[\"VARCHAR\"]'" }})
{%- endmacro %}


{#- A 64-bit hash that may be combined over rows with bit_xor. It differs between engines. -#}
{% macro row_digest(columns) %}
    {{- return(adapter.dispatch('fraud_row_digest', 'fraud_warehouse')(columns)) -}}
{% endmacro %}

{#- One hash() alone only XORs in its last argument, so two rows that changed in the same way would cancel out. -#}
{% macro default__fraud_row_digest(columns) -%}
    hash(hash({{ columns }}))
{%- endmacro %}

{% macro spark__fraud_row_digest(columns) -%}
    xxhash64({{ columns }})
{%- endmacro %}


{#- A whole number that stands for the text of a key, as numbers are far quicker to store, join and sort. On DuckDB it is
    the code that the service gives that text. -#}
{% macro key_code(name, table=none) %}
    {%- set column = (table ~ '.' if table else '') ~ adapter.quote(name) -%}
    {{- return(adapter.dispatch('fraud_key_code', 'fraud_warehouse')(text(name ~ ' ') ~ ' || cast(' ~ column ~ ' as string)')) -}}
{% endmacro %}

{% macro default__fraud_key_code(key) -%}
    cast(md5_number({{ key }}) >> 65 as bigint)
{%- endmacro %}

{% macro spark__fraud_key_code(key) -%}
    cast(conv(substr(md5({{ key }}), 1, 16), 16, -10) as bigint)
{%- endmacro %}
