{#- End the build with a message for the user. A compiler error would bury it under a stack of macros. -#}
{% macro stop(message) %}
    {% do exceptions.raise_database_error(message) %}
{% endmacro %}


{#- A post-hook: log the messages in a column of the model's table, or stop on them if it is named `problem`. -#}
{% macro report(column) %}
    {% if execute and not is_dry_run() %}
        {% for row in run_query('select distinct ' ~ column ~ ' from ' ~ this ~ ' where ' ~ column ~ ' is not null') %}
            {% do stop(row[0]) if column == 'problem' else log(row[0], info=true) %}
        {% endfor %}
    {% endif %}
{% endmacro %}
