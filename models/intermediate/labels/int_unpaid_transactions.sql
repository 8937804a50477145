{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_label_days'}) }}

{% set is_due = lacks_day('cast(occurred_at as date)', 'int_label_days', 'occurred_at') %}

with

transactions as (
    select * from {{ ref('stg_transactions') }}
    where {{ is_due }}
),

changes as (
    select
        first_arrival_order as arrival_order,
        max_by(payment_outcome, arrival_order) as outcome
    from {{ ref('stg_repeated_rows') }}
    where
        payment_outcome is not null
        and {{ lacks_day('cast(first_occurred_at as date)', 'int_label_days', 'first_occurred_at') }}
    group by first_arrival_order
),

declines as (
    select arrival_order from {{ ref('stg_served_decisions') }}
    where action = 'decline' and {{ is_due }}
),

outcomes as (
    select
        transactions.arrival_order,
        transactions.occurred_at,
        coalesce(changes.outcome, transactions.payment_outcome) as exported_outcome,
        declines.arrival_order is not null as is_declined
    from transactions
    left join changes on transactions.arrival_order = changes.arrival_order
    left join declines on transactions.arrival_order = declines.arrival_order
),

unpaid as (
    select
        arrival_order,
        occurred_at,
        coalesce(exported_outcome, 'blocked') as outcome,
        is_declined
    from outcomes
    -- An export may show that a payment went through though we declined it.
    where coalesce(exported_outcome <> 'paid', is_declined)
)

{{ for_every_day('unpaid', 'int_label_days') }}
