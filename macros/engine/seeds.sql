{#- In place of dbt-spark's own, which in a session loads a blank cell as 'None', pastes in quotes unescaped, and
    turns a mistyped number into null. -#}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% set types = model.config.get('column_types', {}) %}
    {% for rows in agate_table.rows | batch(get_batch_size()) %}
        {% call statement() %}
            insert into {{ this }}
            select
                {% for name in agate_table.column_names %}
                    {% set cell, type = 'col' ~ loop.index, types.get(name) or adapter.convert_type(agate_table, loop.index0) %}
                    case when {{ cell }} is not null then coalesce(
                        try_cast({{ cell }} as {{ type }}),
                        raise_error({{ text('The column ' ~ name ~ ' of the seed ' ~ model.name ~ ' takes a ' ~ type ~ ', not ') }} || {{ cell }})
                    ) end{{ ',' if not loop.last }}
                {% endfor %}
            from values
                {% for row in rows %}
                    ({% for value in row %}{{ 'cast(null as string)' if value is none else text(value) }}{{ ', ' if not loop.last }}{% endfor %})
                    {{- ',' if not loop.last }}
                {% endfor %}
        {% endcall %}
    {% endfor %}
{% endmacro %}
