-- depends_on: {{ ref('int_daily_totals') }}

{% set aggregates = declared_features().aggregates | rejectattr('label') | list %}
{% set own = grains(aggregates, ['history']) %}
{% set due = due_days() %}

with

{% for grain in own %}
    timeline_{{ loop.index }} as (
        {{ timeline(grain, due) }}
    ),

    windows_{{ loop.index }} as (
        select
            {% for aggregate in grain.aggregates %}
                {{ history_aggregate(aggregate, quoted(grain.per)) }} as {{ adapter.quote(aggregate.name) }},
            {% endfor %}
            arrival_order
        from timeline_{{ loop.index }}
    ),
{% endfor %}

transactions as (
    select
        arrival_order,
        feature_date
    from {{ ref('int_window_rows') }}
    where _is_due
)

{{ with_each_grain('transactions', own) }}
