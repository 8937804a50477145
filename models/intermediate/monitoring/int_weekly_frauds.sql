{% set weeks, weeks_compared = 12, 4 %}
{% set days_read = 7 * (weeks + weeks_compared) + 1 %}

with

-- Weeks are counted back from the last day of the data.
frauds as (
    select
        transactions.arrival_order,
        coalesce(transactions.account_id, transactions.transaction_id) as case_id,
        transactions.amount,
        {{ weeks_ago('transactions', 'clock') }} as weeks_ago,
        {{ epoch_seconds('clock.now_at') }} - {{ epoch_seconds('transactions.label_known_at') }} as known_for_seconds
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join {{ ref('int_clock') }} as clock
        on
            transactions.occurred_at <= clock.last_occurred_at
            and transactions.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * days_read) }}
    where transactions.is_fraud and transactions.outcome = 'paid'
),

whole_weeks as (
    select
        weeks.number as weeks_ago,
        least({{ weeks_compared }}, max(weeks.number) over () - weeks.number) as weeks_compared
    from {{ numbers(weeks + weeks_compared) }} as weeks
    inner join {{ ref('int_clock') }} as clock
        on
            {{ local_date('clock.last_occurred_at') }} - (7 * weeks.number + 6)
            >= {{ local_date('clock.first_occurred_at') }}
)

-- A week that is two weeks older is seen as it was known two weeks ago.
select
    whole_weeks.weeks_ago,
    whole_weeks.weeks_compared,
    frauds.weeks_ago - whole_weeks.weeks_ago as weeks_before,
    frauds.arrival_order,
    frauds.case_id,
    frauds.amount
from whole_weeks
inner join frauds on frauds.weeks_ago - whole_weeks.weeks_ago between 0 and whole_weeks.weeks_compared
where
    whole_weeks.weeks_ago < {{ weeks }}
    and whole_weeks.weeks_compared > 0
    and frauds.known_for_seconds >= (frauds.weeks_ago - whole_weeks.weeks_ago) * {{ 7 * 86400 }}
