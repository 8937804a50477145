{{ config(materialized='ephemeral') }}

{% set horizon = horizon_seconds() %}

with

activity as (
    select
        {% for entity, key in entities().items() if entity in ['account', 'counterparty', 'device'] %}
            {% for window, seconds in activity_windows().items() %}
                case
                    when {{ key }} is not null then {{ earlier_count(seconds, key) }}
                end as {{ entity }}_transactions_{{ window }},
                case
                    when {{ key }} is not null then {{ earlier_sum('amount_units', seconds, key) }} / 1e4
                end as {{ entity }}_spend_{{ window }},
            {% endfor %}
            case
                when {{ key }} is not null and {{ seconds_since_last(key) }} < {{ horizon }}
                    then {{ seconds_since_last(key) }}
            end as {{ entity }}_seconds_since_last,
        {% endfor %}
        arrival_order,
        occurred_at
    from {{ ref('int_slice_transactions') }}
)

select * from activity
where occurred_at >= {{ first_day() }}
