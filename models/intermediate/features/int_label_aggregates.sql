-- Side by side, their sorts would not fit in memory.
-- depends_on: {{ ref('int_history_aggregates') }} {{ ref('int_window_labels') }} {{ ref('int_daily_label_totals') }}

{% set aggregates = declared_features().aggregates | selectattr('label') | list %}
{% set own = grains(aggregates, ['label']) %}
{% set due = due_days() %}

with

due as (
    select
        *,
        cast(first_date as timestamp) as starts_at,
        cast(last_date + 1 as timestamp) as ends_at
    from {{ ref('int_due_days') }}
),

{% for grain in own %}
    {% set keys, all_measures = quoted(grain.per), measures(grain.aggregates) %}
    {% set latest = all_measures.items() | selectattr('1.2', 'eq', 'last') | map('first') | list %}
    {% set sums = windowed_sums(grain.aggregates) %}

    earlier_{{ loop.index }} as (
        select {{ keys }}, {{ all_measures | join(', ') }}, labels._due_at
        from {{ ref('int_window_labels') }} as labels
        inner join due on labels.changed_at < due.starts_at
        union all
        select {{ keys }}, {{ all_measures | join(', ') }}, cast(totals._due_date as timestamp) as _due_at
        from {{ ref('int_daily_label_totals') }} as totals
        inner join due on totals.feature_date < {{ due.first_date }}
        where
            totals._grain = {{ text(grain.name) }}
            and totals._due_date >= {{ due.first_date }} - {{ var('fraud_horizon_days') }}
            and not {{ is_edge_day('totals._due_date', due, aggregates) }}
    ),

    timeline_{{ loop.index }} as (
        select
            {{ keys }},
            {% for name in sums %}
                0 as {{ name }},
            {% endfor %}
            {% for name in latest %}
                null as {{ name }},
            {% endfor %}
            occurred_at as changed_at,
            _second,
            arrival_order
        from {{ ref('int_window_rows') }}
        where _is_due{% for key in grain.per %} and {{ adapter.quote(key) }} is not null{% endfor %}

        union all

        -- All that was known before the first day comes down to one opening balance.
        select
            {{ keys }},
            {% for name, (column, seconds) in sums.items() %}
                {% set is_held = add_seconds('earlier._due_at', seconds) ~ ' >= due.starts_at' %}
                {% set type = 'bigint' if column.endswith('_count') else 'decimal(38, 0)' %}
                cast(sum(case when {{ is_held }} then {{ column }} else 0 end) as {{ type }}) as {{ name }},
            {% endfor %}
            {% for name in latest %}
                max({{ name }}) as {{ name }},
            {% endfor %}
            {{ add_seconds('max(due.starts_at)', -1) }} as changed_at,
            null as _second,
            null as arrival_order
        from earlier_{{ loop.index }} as earlier
        cross join due
        {{ with_due_key('earlier', grain.per) }}
        group by {{ keys }}

        -- A label is added when it is learned, and taken off again as it leaves each window.
        {% for window in [none] + grain.aggregates | map(attribute='seconds') | unique | list %}
            {% set leaves_at = 'greatest(labels.changed_at, ' ~ add_seconds('labels._due_at', window) ~ ')' %}
            {% set moment = leaves_at if window else 'labels.changed_at' %}
            union all
            select
                {{ keys }},
                {% for name, (column, seconds) in sums.items() %}
                    {{ column if not window else '-' ~ column if seconds == window else 0 }} as {{ name }},
                {% endfor %}
                {% for name in latest %}
                    {{ 'null' if window else name }} as {{ name }},
                {% endfor %}
                {{ moment }} as changed_at,
                null as _second,
                null as arrival_order
            from {{ ref('int_window_labels') }} as labels
            inner join due on {{ moment }} >= due.starts_at and {{ moment }} < due.ends_at
            {{ with_due_key('labels', grain.per) }}
        {% endfor %}
    ),

    -- A transaction sorts before the changes at its own instant, so it never sees its own label.
    running_{{ loop.index }} as (
        select
            {% for name in sums %}
                sum({{ name }}) over so_far as {{ name }},
            {% endfor %}
            {% for name in latest %}
                max({{ name }}) over so_far as {{ name }},
            {% endfor %}
            _second,
            arrival_order
        from timeline_{{ loop.index }}
        window so_far as (
            partition by {{ keys }}
            order by {{ epoch_microseconds('changed_at') }} * 2 + cast(arrival_order is null as integer)
            rows between unbounded preceding and current row
        )
    ),

    windows_{{ loop.index }} as (
        select
            {% for aggregate in grain.aggregates %}
                {{ label_aggregate(aggregate) }} as {{ adapter.quote(aggregate.name) }},
            {% endfor %}
            arrival_order
        from running_{{ loop.index }}
    ),
{% endfor %}

transactions as (
    select arrival_order from {{ ref('int_window_rows') }}
    where _is_due
)

{{ with_each_grain('transactions', own) }}
