-- depends_on: {{ ref('int_daily_totals') }}

{% set aggregates = declared_features().aggregates | rejectattr('label') | list %}
{% set own = grains(aggregates, ['distinct']) %}
{% set due = due_days() %}

with

{% for grain in own %}
    timeline_{{ loop.index }} as (
        {{ timeline(grain, due) }}
    ),

    uses_{{ loop.index }} as (
        select
            *,
            lag(_second) over same_value as _last_second,
            lead(_second) over same_value as _next_second
        from timeline_{{ loop.index }}
        window same_value as (partition by {{ quoted(grain.columns) }} order by _time_order)
    ),

    -- A value enters a window with a use that had none in it before, and leaves with a use that has none after.
    changes_{{ loop.index }} as (
        select
            {{ quoted(grain.per) }},
            {% for aggregate in grain.aggregates %}
                {% set value, seconds = adapter.quote(aggregate.value), aggregate.seconds %}
                count(case when coalesce(_second - _last_second >= {{ seconds }}, true) then {{ value }} end)
                    as _entering_{{ loop.index }},
                count(case when coalesce(_next_second - _second >= {{ seconds }}, true) then {{ value }} end)
                    as _leaving_{{ loop.index }},
            {% endfor %}
            _time_order,
            arrival_order
        from uses_{{ loop.index }}
        group by {{ quoted(grain.per) }}, _time_order, arrival_order
    ),

    windows_{{ loop.index }} as (
        select
            {% for aggregate in grain.aggregates %}
                cast(
                    {{ earlier_sum('_entering_' ~ loop.index, none, quoted(grain.per)) }}
                    - coalesce(sum(_leaving_{{ loop.index }}) over {{ older(aggregate.seconds, quoted(grain.per)) }}, 0)
                    as bigint
                ) as {{ adapter.quote(aggregate.name) }},
            {% endfor %}
            arrival_order
        from changes_{{ loop.index }}
    ),
{% endfor %}

transactions as (
    select arrival_order from {{ ref('int_window_rows') }}
    where _is_due
)

{{ with_each_grain('transactions', own) }}
