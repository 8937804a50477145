{{ config(materialized='view') }}

{#- Every window and group has these, so that a filter on the kind or the day reaches the tables. -#}
{% set events = 'event_kind, occurred_on, transaction_id' %}

with

reports as (
    select
        reports.*,
        transactions.occurred_on
    from {{ ref('stg_label_reports') }} as reports
    left join {{ ref('stg_reported_transactions') }} as transactions
        on reports.transaction_id = transactions.transaction_id
    where reports.event_kind in ('dispute', 'fraud_warning', 'refund')
),

-- An event with no id is known by its payment. Refunds with none differ in their time, their amount or their place.
sightings as (
    select
        *,
        coalesce(
            event_id,
            case
                when event_kind = 'refund' then concat_ws(
                    ' ', cast(reported_at as string), cast(amount as string),
                    cast(row_number() over (
                        partition by {{ events }}, load_number, reported_at, amount order by report_order
                    ) as string)
                )
            end,
            ''
        ) as event_key,
        -- Two feeds may tell of the same events, as an export's columns and a file of disputes do.
        max_by(feed_name, report_order) over (partition by {{ events }}) as latest_feed
    from reports
),

ordered as (
    select
        *,
        row_number() over (partition by {{ events }}, event_key order by reported_at, report_order) as sighting
    from sightings
    where feed_name = latest_feed
)

select
    {{ events }},
    event_key,
    max(event_id) as event_id,
    min(reported_at) as reported_at,
    coalesce(max_by(is_fraud, case when is_fraud is not null then sighting end), false) as is_fraud,
    max_by(reason, case when reason is not null then sighting end) as reason,
    max_by(case when lower(status) in ('won', 'lost') then lower(status) else 'open' end, sighting) as status,
    max_by(amount, sighting) as amount
from ordered
group by {{ events }}, event_key
