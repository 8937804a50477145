{#- Fails on each combination of the columns that is repeated or holds a null. `days` is the plan of a model that is kept by day. -#}
{% test has_key(model, columns, days=none) %}
    select {{ columns | join(', ') }} from {{ model }}
    where {{ fraud_warehouse.is_untested_day(days) if days else 'true' }}
    group by {{ columns | join(', ') }}
    having count(*) > 1 or {{ columns | join(' is null or ') }} is null
{% endtest %}
