with

memberships as (
    select
        account_id,
        'R' || cast(max_by(ring_number, revision) as string) as ring_id
    from {{ ref('ring_ledger') }}
    group by account_id
    having max_by(is_member, revision)
),

-- An account has a row for each day with a fraud, and one for its other transactions.
totals as (
    select
        memberships.ring_id,
        memberships.account_id,
        bool_or(coalesce(transactions.is_fraud, false)) as is_fraud,
        count(*) as transactions,
        sum(transactions.paid_amount) as amount,
        sum(case when transactions.is_fraud is null then transactions.paid_amount else 0 end) as exposure,
        min(transactions.occurred_at) as first_seen_at,
        max(transactions.occurred_at) as last_seen_at,
        {{ count_where('transactions.is_at_risk') }} as labelled_transactions
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join memberships on transactions.account_id = memberships.account_id
    cross join {{ ref('int_clock') }} as clock
    where transactions.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * var('fraud_ring_days')) }}
    group by
        memberships.ring_id, memberships.account_id, case when transactions.is_fraud then transactions.occurred_on end
)

select
    ring_id,
    account_id,
    cast(sum(transactions) as bigint) as transactions,
    sum(amount) as amount,
    cast(sum(case when is_fraud then transactions else 0 end) as bigint) as known_frauds,
    sum(case when is_fraud then amount else 0 end) as known_fraud_amount,
    sum(exposure) as exposure,
    min(first_seen_at) as first_seen_at,
    max(last_seen_at) as last_seen_at,
    {{ count_where('is_fraud') }} as fraud_days,
    cast(sum(labelled_transactions) as bigint) as labelled_transactions
from totals
group by ring_id, account_id
