{{ config(materialized='view') }}

{% for name in analysed_signals() %}
    select
        {{ loop.index }} as signal_order,
        is_fraud,
        weight,
        signal_{{ loop.index }} as signal_value
    from {{ ref('int_distribution_sample') }}
    where signal_{{ loop.index }} is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
