{#- The adapter prints a traceback for any exception in a Python model. So a Refusal travels back as a row,
    and is raised from here as the plain message that it is. -#}
{% macro returning_refusal(python_code) %}
    {{- return(python_code ~ '\n\nfrom fraud_warehouse.refusal import as_row\n\nmodel = as_row(model)\n') -}}
{% endmacro %}


{% macro raise_refusal(relation) %}
    {% if column_names(relation) == ['refusal'] %}
        {% do stop(run_query('select refusal from ' ~ relation)[0][0]) %}
    {% endif %}
{% endmacro %}
