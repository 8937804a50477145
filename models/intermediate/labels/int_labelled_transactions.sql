with

clock as (
    select * from {{ ref('int_clock') }}
),

-- A dated report has been made, even if its date is too far ahead to be now.
current_labels as (
    select
        labels.arrival_order,
        max_by(labels.is_fraud, labels.known_at) as is_fraud,
        max(labels.known_at) as known_at
    from {{ ref('int_label_history') }} as labels
    cross join clock
    where labels.known_at <= clock.now_at or labels.is_dated
    group by labels.arrival_order
),

early as (
    select count(*) > 0 as has_reports
    from {{ ref('int_label_history') }} as labels
    cross join clock
    where labels.is_dated and coalesce(labels.occurred_at > clock.mature_through_at, true)
),

labelled as (
    select
        transactions.arrival_order,
        transactions.load_number,
        transactions.transaction_id,
        transactions.occurred_at,
        transactions.occurred_local_at,
        transactions.has_clock_time,
        transactions.amount,
        transactions.account_id,
        transactions.counterparty_id,
        current_labels.is_fraud,
        current_labels.known_at as label_known_at,
        coalesce(transactions.occurred_at <= clock.mature_through_at, false) as is_mature,
        coalesce(served.action = 'decline', false) as is_refused
    from {{ ref('stg_transactions') }} as transactions
    cross join clock
    left join current_labels on transactions.arrival_order = current_labels.arrival_order
    left join {{ ref('stg_served_decisions') }} as served on transactions.arrival_order = served.arrival_order
)

select
    labelled.*,
    -- A young row or a refused one can be found a fraud but hardly legitimate, so it would bend any rate.
    labelled.is_mature and labelled.is_fraud is not null and not labelled.is_refused as is_judged,
    -- Where the frauds known so far are counted, these are the rows that could have been among them.
    labelled.is_fraud is not null or labelled.is_refused or (not labelled.is_mature and early.has_reports)
        as is_at_risk
from labelled
cross join early
