{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_label_days'}) }}

with

declines as (
    select
        served.arrival_order,
        served.holdout_probability,
        served.occurred_at,
        -- A decline that was paid all the same shows its own label, and needs no stand-in.
        coalesce(avg(case
            when served.action = 'decline' then cast(unpaid.arrival_order is not null as integer)
        end) over (partition by cast(served.occurred_at as date)), 1) as blocked_share
    from {{ ref('stg_served_decisions') }} as served
    left join {{ ref('int_unpaid_transactions') }} as unpaid
        on served.arrival_order = unpaid.arrival_order and unpaid.is_declined
    where
        (served.decided_by = 'holdout' or (served.decided_by = 'model' and served.action = 'decline'))
        and {{ lacks_day('cast(served.occurred_at as date)', 'int_label_days', 'served.occurred_at') }}
),

holdouts as (
    select
        arrival_order,
        occurred_at,
        1 + blocked_share * (1 / holdout_probability - 1) as holdout_weight
    from declines
    where holdout_probability is not null
)

{{ for_every_day('holdouts', 'int_label_days', after=['int_unpaid_transactions']) }}
