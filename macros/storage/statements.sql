{#- Run a statement, within the model's transaction where the engine has one. dbt reports on the one named `main`. -#}
{% macro run(sql, name=none) %}
    {% call statement(name) %}{{ sql }}{% endcall %}
{% endmacro %}


{% macro drop(table) %}
    {% do run('drop ' ~ (load_cached_relation(table) or table).type ~ ' if exists ' ~ table) %}
{% endmacro %}


{#- A temporary view for the rows on their way into a table. -#}
{% macro incoming_view(table) %}
    {{ return(api.Relation.create(identifier=table.identifier ~ '__incoming').include(database=false, schema=false)) }}
{% endmacro %}


{% macro create_view(view, sql) %}
    {% do run('create or replace temporary view ' ~ view ~ ' as\n' ~ sql) %}
{% endmacro %}


{#- Put the rows of `sql` in place of the table's. -#}
{% macro replace_table(table, sql) %}
    {% if modules.re.search(modules.re.escape(table | string) ~ '(?!\\w)', sql) %}
        {% do swap_table(table, sql) %}
    {% else %}
        {% do drop(table) %}
        {% do write_table(table, sql) %}
    {% endif %}
{% endmacro %}


{#- The same, for SQL that may read the table. -#}
{% macro swap_table(table, sql) %}
    {% set draft = side_table(table, 'draft') %}
    {% do drop(draft) %}
    {% do write_table(draft, sql) %}
    {% do drop(table) %}
    {% do run('alter table ' ~ draft ~ ' rename to ' ~ adapter.quote(table.identifier)) %}
{% endmacro %}
