{#- The end of a Python model's code, which makes it leave its rows, or its Refusal, in a temporary view. -#}

{% macro default__fraud_python_into_view(view) %}
from fraud_warehouse.refusal import as_row
from fraud_warehouse.relations import into_view

model = into_view(as_row(model), dbtObj, "{{ view.identifier }}")
materialize = lambda rows, session: None
{% endmacro %}

{% macro spark__fraud_python_into_view(view, table=none) %}
from fraud_warehouse.refusal import as_row
from fraud_warehouse.spark.models import run

run(as_row(model), dbtObj, "{{ view.identifier }}", "{{ table or '' }}")
{% endmacro %}
