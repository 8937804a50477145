{#- Fails on each row where the condition is false or null. `days` is the plan of a model that is kept by day. -#}
{% test holds(model, condition, days=none) %}
    select * from {{ model }}
    where {{ fraud_warehouse.is_untested_day(days) if days else 'true' }} and not coalesce({{ condition }}, false)
{% endtest %}
