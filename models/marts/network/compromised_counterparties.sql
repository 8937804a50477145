-- Setting the policy leaves a core idle, so this waits until then.
-- depends_on: {{ ref('int_scored_transactions') }}

{% set customer = 'coalesce(transactions.account_id, transactions.transaction_id)' %}

with

-- Accounts are counted, not transactions: one stolen card spent ten times says nothing of the shop.
visited as (
    select
        transactions.counterparty_id,
        count(*) as transactions,
        {{ count_where('transactions.is_fraud') }} as known_frauds,
        sum(case when transactions.is_fraud then transactions.paid_amount else 0 end) as known_fraud_amount,
        {{ ratio(count_where('is_judged and is_fraud'), count_where('is_judged')) }} as fraud_rate,
        count(distinct case when transactions.is_at_risk then {{ customer }} end) as labelled_accounts,
        count(distinct case when transactions.is_fraud then {{ customer }} end) as defrauded_accounts,
        min(case when transactions.is_fraud then transactions.occurred_at end) as first_fraud_at,
        max(case when transactions.is_fraud then transactions.occurred_at end) as last_fraud_at,
        sum(case when transactions.is_fraud is null then transactions.paid_amount else 0 end) as exposure
    from {{ ref('int_labelled_transactions') }} as transactions
    cross join {{ ref('int_clock') }} as clock
    where
        transactions.counterparty_id is not null
        and transactions.occurred_at > {{ add_seconds(
            'least(clock.mature_through_at, clock.last_occurred_at)', -86400 * var('fraud_compromise_days')
        ) }}
    group by transactions.counterparty_id
),

compared as (
    select
        *,
        labelled_accounts * {{ ratio('sum(defrauded_accounts) over ()', 'sum(labelled_accounts) over ()') }}
            as expected_accounts,
        count(*) over () as counterparties
    from visited
),

scored as (
    select
        *,
        {{ surprise('defrauded_accounts', 'expected_accounts') }} as fraud_surprise
    from compared
    where defrauded_accounts >= 2
),

ranked as (
    select
        *,
        row_number() over (order by fraud_surprise desc, last_fraud_at desc, counterparty_id asc) as counterparty_rank
    from scored
)

select
    cast(counterparty_rank as bigint) as counterparty_rank,
    counterparty_id,
    transactions,
    known_frauds,
    known_fraud_amount,
    fraud_rate,
    defrauded_accounts,
    expected_accounts,
    fraud_surprise,
    first_fraud_at,
    last_fraud_at,
    exposure
from ranked
-- Benjamini and Hochberg's cut: of those listed, under one in twenty is expected to be there by chance.
where counterparty_rank <= (
    select max(passed.counterparty_rank) from ranked as passed
    where passed.fraud_surprise >= ln(20e0 * passed.counterparties / passed.counterparty_rank)
)
