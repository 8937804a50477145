{{ config(materialized='incremental', incremental_strategy=append_days()) }}

{% set declared, categories = declared_features(), layout().categories %}

with

inputs as (
    select * from {{ ref('int_feature_inputs') }}
    where {{ is_new_day('occurred_at') }}
),

joined as (
    select
        inputs.*,
        {% for aggregate in declared.aggregates %}
            {% set step = 'labels' if aggregate.label else 'distincts' if aggregate.take == 'distinct' else 'history' %}
            {% set name = adapter.quote(aggregate.name) %}
            {% if aggregate.seconds and aggregate.seconds < 86400 %}
                case when inputs.has_clock_time then {{ step }}.{{ name }} end as {{ name }},
            {% else %}
                {{ step }}.{{ name }},
            {% endif %}
        {% endfor %}
        {% for name in categories %}
            coalesce(rates_{{ loop.index }}.fraud_rate, overall.fraud_rate) as {{ adapter.quote('_rate_' ~ name) }},
        {% endfor %}
        recent._recent_units,
        recent._recent_squares,
        links.fraud_accounts as _linked_accounts,
        days.day_digest as _day_digest
    -- The widest table comes first, so that it streams past the others.
    from {{ ref('int_history_aggregates') }} as history
    left join inputs on history.arrival_order = inputs.arrival_order
    left join {{ ref('int_feature_days') }} as days on history.feature_date = days.feature_date
    left join {{ ref('int_distinct_aggregates') }} as distincts on history.arrival_order = distincts.arrival_order
    left join {{ ref('int_label_aggregates') }} as labels on history.arrival_order = labels.arrival_order
    left join {{ ref('int_recent_amounts') }} as recent on history.arrival_order = recent.arrival_order
    left join {{ ref('int_account_links') }} as links
        on inputs.feature_date = links.feature_date and {{ key_code('account', 'inputs') }} = links.account
    left join {{ ref('int_category_rates') }} as overall
        on inputs.feature_date = overall.feature_date and overall.category_name = ''
    {% for name in categories %}
        {% set rates = 'rates_' ~ loop.index %}
        left join {{ ref('int_category_rates') }} as {{ rates }}
            on
                inputs.feature_date = {{ rates }}.feature_date
                and {{ rates }}.category_name = {{ text(name) }}
                and coalesce({{ key_code(name, 'inputs') }}, 0) = {{ rates }}.category_code
    {% endfor %}
    where {{ is_new_day('history.feature_date') }}
),

derived as (
    select
        {% for name, sql in declared.derived.items() %}
            {{ sql }} as {{ adapter.quote(name) }},
        {% endfor %}
        *
    from joined
)

select
    arrival_order,
    transaction_id,
    occurred_at,
    account_id,
    counterparty_id,
    device_id,
    ip_address,
    {% for name in declared.features %}
        {{ adapter.quote(name) }},
    {% endfor %}
    cast(occurred_local_at as date) as occurred_on,
    _day_digest,
    feature_date
from derived
-- With its days apart, a query of a few days skips the rest.
order by feature_date
