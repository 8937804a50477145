{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_days'}) }}

{% set is_due = lacks_day('occurred_on', 'int_days') %}
{% set first_at = '(select min(days.first_occurred_at) from days)' %}

with

days as (
    select * from {{ ref('int_days') }}
    where {{ is_due }}
),

transactions as (
    select
        *,
        cast(occurred_local_at as date) as occurred_on
    from {{ ref('stg_transactions') }}
    where occurred_at >= {{ first_at }}
),

clock as (
    select * from {{ ref('int_clock') }}
),

facts as (
    select
        labels.arrival_order,
        labels.is_fraud,
        labels.label_source,
        labels.known_at,
        cast(null as string) as unpaid_outcome
    from {{ ref('int_label_history') }} as labels
    cross join clock
    where
        labels.occurred_at >= {{ first_at }}
        -- A dated report has been made, even if its date is too far ahead to be now.
        and (labels.known_at <= clock.now_at or labels.is_dated)
        and coalesce(labels.superseded_at > clock.now_at, true)

    union all

    select
        arrival_order,
        null as is_fraud,
        null as label_source,
        null as known_at,
        outcome as unpaid_outcome
    from {{ ref('int_unpaid_transactions') }}
    where occurred_at >= {{ first_at }}
),

-- Both lists are long, and one join with them takes half the memory of two.
states as (
    select
        arrival_order,
        max_by(is_fraud, known_at) as is_fraud,
        max_by(label_source, known_at) as label_source,
        max(known_at) as known_at,
        max(unpaid_outcome) as unpaid_outcome
    from facts
    group by arrival_order
),

-- A label dates from its first report, and stands on its weightiest.
reports as (
    select
        reports.arrival_order,
        min_by(reports.label_source, reports.precedence) as label_source,
        bool_or(reports.label_source = 'verdict') as has_verdict
    from {{ ref('int_label_reports') }} as reports
    cross join clock
    where reports.occurred_at >= {{ first_at }} and (reports.known_at <= clock.now_at or reports.is_dated)
    group by reports.arrival_order
),

refunds as (
    select
        transaction_id,
        sum(case when event_kind = 'refund' then amount end) as refunded,
        bool_and(case when event_kind = 'dispute' and is_fraud then status = 'won' end) as is_won
    from {{ ref('stg_payment_events') }}
    where {{ is_due }}
    group by transaction_id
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
        transactions.payment_network,
        states.is_fraud,
        states.known_at as label_known_at,
        coalesce(transactions.occurred_at <= clock.mature_through_at, false) as is_mature,
        case
            when states.is_fraud is not null then coalesce(reports.label_source, states.label_source)
        end as label_source,
        coalesce(reports.has_verdict, false) as has_verdict,
        coalesce(states.unpaid_outcome, 'paid') as outcome,
        case when states.unpaid_outcome is null then transactions.amount else 0e0 end as paid_amount,
        -- A refund is in its payment's currency, and returns no more than was paid.
        case
            when states.unpaid_outcome is null and refunds.refunded > 0 and transactions.amount > 0
                then transactions.amount * least(1e0, refunds.refunded / transactions.unconverted_amount)
            else 0e0
        end as refunded_amount,
        coalesce(refunds.is_won, false) as is_won,
        coalesce(holdouts.holdout_weight, 1e0) as holdout_weight,
        -- From 0 to 1, for samples that keep their rows from one build to the next.
        {{ ratio(stable_hash(text(var('fraud_seed') ~ ' sample ') ~ ' || transactions.transaction_id'), 2 ** 32) }}
            as draw,
        days.has_early_reports,
        days.day_digest,
        transactions.occurred_on
    from transactions
    cross join clock
    left join days on transactions.occurred_on = days.occurred_on
    left join states on transactions.arrival_order = states.arrival_order
    left join reports on transactions.arrival_order = reports.arrival_order
    left join {{ ref('int_holdout_weights') }} as holdouts on transactions.arrival_order = holdouts.arrival_order
    left join refunds on transactions.transaction_id = refunds.transaction_id
    where {{ lacks_day('transactions.occurred_on', 'int_days') }}
)

select
    labelled.*,
    case
        when labelled.is_fraud and not labelled.is_won then labelled.paid_amount - labelled.refunded_amount else 0e0
    end as fraud_loss,
    -- A young row or an unpaid one can be found a fraud but hardly legitimate, so it would bend any rate.
    labelled.is_mature and labelled.is_fraud is not null and labelled.outcome = 'paid' as is_judged,
    -- Where the frauds known so far are counted, these are the rows that could have been among them.
    labelled.is_fraud is not null or labelled.outcome = 'blocked'
    or (labelled.outcome = 'paid' and not labelled.is_mature and labelled.has_early_reports)
        as is_at_risk
from labelled
order by labelled.occurred_on
