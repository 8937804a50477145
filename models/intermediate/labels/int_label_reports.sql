{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_label_days'}) }}

with

load_times as (
    select * from {{ ref('int_load_times') }}
),

transactions as (
    select * from {{ ref('stg_reported_transactions') }}
    where {{ lacks_day('cast(occurred_at as date)', 'int_label_days', 'occurred_at') }}
),

events as (
    select
        *,
        min(case when not is_fraud then load_number end) over (
            partition by event_kind, transaction_id, event_id, reported_at
        ) as first_load_without_fraud,
        min(case when is_fraud then load_number end) over (
            partition by event_kind, transaction_id, event_id
        ) as first_load_with_fraud,
        bool_or(event_kind = 'fraud_warning' or (event_kind <> 'dispute' and is_fraud)) over (
            partition by transaction_id
        ) as has_other_report
    from {{ ref('stg_label_reports') }}
    where transaction_id in (select transactions.transaction_id from transactions)
),

-- A dispute that a later file gives another reason takes its label back, unless more than it speaks of fraud.
reversals as (
    select events.report_order
    from events
    where
        events.event_kind = 'dispute'
        and not events.is_fraud
        and events.first_load_with_fraud < events.load_number
        and not coalesce(events.has_other_report, false)
        and not exists (
            select 1 from {{ ref('stg_payment_events') }} as disputes
            where
                disputes.transaction_id = events.transaction_id
                and disputes.event_kind <> 'refund'
                and disputes.is_fraud
        )
),

labels as (
    select
        events.transaction_id,
        events.report_order,
        events.load_number,
        events.event_kind as label_source,
        events.event_kind = 'fraud_warning' or events.is_fraud as is_fraud,
        -- A reason that only a later file gives was not known on the dispute's date.
        case
            when reversals.report_order is not null then null
            when events.event_kind = 'dispute' and events.first_load_without_fraud < events.load_number then null
            else events.reported_at
        end as reported_at
    from events
    left join reversals on events.report_order = reversals.report_order
    where
        events.event_kind in ('fraud_warning', 'report', 'verdict')
        or (events.event_kind = 'dispute' and events.is_fraud)
        or reversals.report_order is not null
),

reports as (
    select
        transactions.arrival_order,
        transactions.occurred_at,
        labels.is_fraud,
        labels.report_order,
        labels.label_source,
        case labels.label_source
            when 'dispute' then 1 when 'fraud_warning' then 2 when 'report' then 3 when 'verdict' then 4
        end as precedence,
        labels.reported_at is not null as is_dated,
        case
            when labels.reported_at is not null then greatest(labels.reported_at, transactions.occurred_at)
            -- A report with no date takes the label delay, and comes after all that was loaded before it.
            else greatest(
                {{ add_seconds('transactions.occurred_at', label_delay_seconds()) }},
                max(labels.reported_at) over (partition by labels.transaction_id order by labels.report_order),
                case when labels.load_number > own_load.last_label_load then report_load.as_of_at end
            )
        end as known_at
    from labels
    inner join transactions on labels.transaction_id = transactions.transaction_id
    inner join load_times as own_load
        on transactions.load_number = own_load.load_number and own_load.load_kind = 'transactions'
    inner join load_times as report_load
        on labels.load_number = report_load.load_number and report_load.load_kind = 'labels'
)

{{ for_every_day('reports', 'int_label_days') }}
