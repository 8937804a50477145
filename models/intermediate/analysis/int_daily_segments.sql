{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_analysis_days'}) }}

{% set categories = layout().categories | list %}

with

transactions as (
    select
        {% for name in categories %}
            details.{{ adapter.quote(name) }} as category_{{ loop.index }},
        {% endfor %}
        mature.amount,
        mature.is_fraud,
        mature.occurred_on
    from {{ ref('int_mature_transactions') }} as mature
    inner join {{ ref('stg_transactions') }} as details on mature.arrival_order = details.arrival_order
    where {{ lacks_day('mature.occurred_on', 'int_analysis_days', 'details.occurred_at') }}
),

segments as (
    select
        'amount' as segment_name,
        case when amount < 1 then 'micro' else 'other' end as segment_value,
        amount,
        is_fraud,
        occurred_on
    from transactions
    {% for name in categories %}
        union all
        select
            {{ text(name) }} as segment_name,
            coalesce(category_{{ loop.index }}, '(blank)') as segment_value,
            amount,
            is_fraud,
            occurred_on
        from transactions
    {% endfor %}
)

select
    segments.segment_name,
    segments.segment_value,
    segments.is_fraud,
    count(*) as row_count,
    sum(segments.amount) as amount,
    days.day_digest,
    days.occurred_on
from segments
inner join {{ ref('int_analysis_days') }} as days on segments.occurred_on = days.occurred_on
group by segments.segment_name, segments.segment_value, segments.is_fraud, days.day_digest, days.occurred_on
