{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_analysis_days'}) }}

{% set chosen = layout() %}

with

-- Rows with the same contents have the same time, and so the same day.
contents as (
    select
        transactions.occurred_on,
        {{ count_where('transactions.is_judged') }} as judged_copies,
        sum(
            0
            {% for name in entities().values() | list + chosen.categories | list + chosen.signals | list %}
                + case when cells.{{ adapter.quote(name) }} is null then 1 else 0 end
            {% endfor %}
        ) as null_values
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join {{ ref('stg_readable_rows') }} as cells on transactions.arrival_order = cells.arrival_order
    where {{ lacks_day('transactions.occurred_on', 'int_analysis_days', 'cells.occurred_at') }}
    group by transactions.occurred_on, cells.content_digest, transactions.is_fraud
)

select
    cast(sum(greatest(contents.judged_copies - 1, 0)) as bigint) as repeated_rows,
    cast(sum(contents.null_values) as bigint) as null_values,
    days.day_digest,
    days.occurred_on
from contents
inner join {{ ref('int_analysis_days') }} as days on contents.occurred_on = days.occurred_on
group by days.day_digest, days.occurred_on
