{{ config(materialized='ephemeral') }}

{% set windows = label_windows() %}
{% set horizon = windows | list | last %}
{% set sums = ['fraud_units', 'legitimate_units'] %}
{% for window in windows %}
    {% do sums.extend(['labels_' ~ window, 'frauds_' ~ window]) %}
{% endfor %}
{% set latest = ['fraud_second', 'legitimate_second'] %}

with

{% for entity, column in entities().items() %}
    {% set key = adapter.quote(column) %}
    {% set known = 'known_' ~ loop.index %}

    timeline_{{ loop.index }} as (
        select
            {{ key }} as entity,
            occurred_at as changed_at,
            {% for name in sums + latest %}
                null as {{ name }},
            {% endfor %}
            arrival_order,
            occurred_second
        from {{ ref('int_slice_transactions') }}
        where {{ key }} is not null and occurred_at >= {{ first_day() }}
        union all
        select
            {{ key }} as entity,
            changed_at,
            {{ (sums + latest) | join(', ') }},
            null as arrival_order,
            null as occurred_second
        from {{ ref('int_label_changes') }}
        where {{ key }} is not null and changed_at >= {{ first_day() }}
        union all
        -- All that happened before the first day comes down to one opening balance.
        select
            {{ key }} as entity,
            max(changed_at) as changed_at,
            {% for name in sums + latest %}
                cast({{ 'sum' if name in sums else 'max' }}({{ name }}) as bigint) as {{ name }},
            {% endfor %}
            null as arrival_order,
            null as occurred_second
        from {{ ref('int_label_changes') }}
        where {{ key }} is not null and changed_at < {{ first_day() }}
        group by {{ key }}
    ),

    -- A transaction sorts before the changes at its own instant, so it never sees its own label.
    running_{{ loop.index }} as (
        select
            {% for name in sums %}
                cast(sum({{ name }}) over so_far as double) as {{ name }},
            {% endfor %}
            {% for name in latest %}
                max({{ name }}) over so_far as {{ name }},
            {% endfor %}
            occurred_second,
            arrival_order
        from timeline_{{ loop.index }}
        window so_far as (
            partition by entity order by changed_at, arrival_order nulls last
            rows between unbounded preceding and current row
        )
    ),

    {{ known }} as (
        select
            arrival_order,
            {% for window in windows %}
                frauds_{{ window }} / nullif(labels_{{ window }}, 0) as fraud_rate_{{ window }},
            {% endfor %}
            cast(coalesce(frauds_{{ horizon }}, 0) as bigint) as known_frauds_{{ horizon }},
            fraud_units / 1e4 / nullif(frauds_{{ horizon }}, 0) as mean_fraud_amount,
            legitimate_units / 1e4 / nullif(labels_{{ horizon }} - frauds_{{ horizon }}, 0) as legitimate_amount,
            case when frauds_{{ horizon }} > 0 then occurred_second - fraud_second end as seconds_since_fraud,
            case
                when labels_{{ horizon }} > frauds_{{ horizon }} then occurred_second - legitimate_second
            end as seconds_since_legitimate
        from running_{{ loop.index }}
        where arrival_order is not null
    ),
{% endfor %}

transactions as (
    select arrival_order from {{ ref('int_slice_transactions') }}
    where occurred_at >= {{ first_day() }}
)

select
    {% for entity in entities() %}
        {% set known = 'known_' ~ loop.index %}
        {% for window in windows %}
            {{ known }}.fraud_rate_{{ window }} as {{ adapter.quote(entity ~ '_fraud_rate_' ~ window) }},
        {% endfor %}
        {% for name in [
            'known_frauds_' ~ horizon, 'mean_fraud_amount', 'seconds_since_fraud', 'seconds_since_legitimate',
        ] %}
            {{ known }}.{{ name }} as {{ adapter.quote(entity ~ '_' ~ name) }},
        {% endfor %}
        coalesce(
            {{ known }}.seconds_since_fraud <= {{ known }}.seconds_since_legitimate,
            {{ known }}.known_frauds_{{ horizon }} > 0
        ) as {{ adapter.quote('is_' ~ entity ~ '_last_label_fraud') }},
        {% if entity == 'account' %}
            {{ known }}.legitimate_amount as usual_legitimate_amount,
        {% endif %}
    {% endfor %}
    transactions.arrival_order
from transactions
{% for entity in entities() %}
    left join known_{{ loop.index }} on transactions.arrival_order = known_{{ loop.index }}.arrival_order
{% endfor %}
