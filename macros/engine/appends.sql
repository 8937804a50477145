{#- How a ledger gets its rows: through a view that lasts as long as the connection, and from there in one step. -#}

{#- A Python model's code, made to leave its rows in the view. -#}
{% macro python_into_view(code, view) %}
    {{- return(code ~ adapter.dispatch('fraud_python_into_view', 'fraud_warehouse')(view)) -}}
{% endmacro %}

{% macro default__fraud_python_into_view(view) %}
from fraud_warehouse.relations import into_view

model = into_view(model, dbtObj, "{{ view.identifier }}")
materialize = lambda rows, session: None
{% endmacro %}

{% macro spark__fraud_python_into_view(view) %}
from fraud_warehouse.spark.models import run

run(model, dbtObj, "{{ view.identifier }}")
{% endmacro %}


{#- Give a ledger that holds nothing yet the columns of `incoming`, and its rows unless this is a dry run. -#}
{% macro start_ledger(ledger, incoming) %}
    {% do adapter.dispatch('fraud_start_ledger', 'fraud_warehouse')(ledger, incoming) %}
{% endmacro %}

{% macro default__fraud_start_ledger(ledger, incoming) %}
    {% do swap_table(ledger, 'select * from ' ~ incoming ~ (' limit 0' if is_dry_run() else '')) %}
{% endmacro %}

{% macro spark__fraud_start_ledger(ledger, incoming) %}
    {% do spark_partitioned_table(ledger, incoming, 'ledger_append_id', 'string') %}
    {% do insert_rows(ledger, incoming) if not is_dry_run() %}
{% endmacro %}


{% macro insert_rows(ledger, incoming) %}
    {% do adapter.dispatch('fraud_insert_rows', 'fraud_warehouse')(ledger, incoming) %}
{% endmacro %}

{% macro default__fraud_insert_rows(ledger, incoming) %}
    {% do run('insert into ' ~ ledger ~ ' by name select * from ' ~ incoming, 'main') %}
{% endmacro %}

{#- Each append is a new partition. The metastore learns of it in one step, once all its files are written. -#}
{% macro spark__fraud_insert_rows(ledger, incoming) %}
    {% call statement('main') %}
        insert into {{ ledger }} ({{ quoted(column_names(incoming)) }}, ledger_append_id)
        select *, '{{ invocation_id }}' from {{ incoming }}
    {% endcall %}
{% endmacro %}
