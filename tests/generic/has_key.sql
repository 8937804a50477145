{#- Fails on each combination of the columns that is repeated or holds a null. -#}
{% test has_key(model, columns) %}
    select {{ columns | join(', ') }} from {{ model }}
    group by {{ columns | join(', ') }}
    having count(*) > 1 or {{ columns | join(' is null or ') }} is null
{% endtest %}
