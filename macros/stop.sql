{#- End the build with a message for the user. A compiler error would bury it under a stack of macros. -#}
{% macro stop(message) %}
    {% do exceptions.raise_database_error(message) %}
{% endmacro %}
