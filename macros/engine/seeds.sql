{#- In place of dbt-spark's own, which in a session loads a blank cell as 'None' and pastes in quotes unescaped. -#}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% set types = model.config.get('column_types', {}) %}
    {% for rows in agate_table.rows | batch(get_batch_size()) %}
        {% call statement() %}
            insert into {{ this }} values
            {% for row in rows %}
                ({% for name in agate_table.column_names -%}
                    cast({{ 'null' if row[name] is none else text(row[name]) }}
                    as {{ types.get(name) or adapter.convert_type(agate_table, loop.index0) }}){{ ', ' if not loop.last }}
                {%- endfor %}){{ ',' if not loop.last }}
            {% endfor %}
        {% endcall %}
    {% endfor %}
{% endmacro %}
