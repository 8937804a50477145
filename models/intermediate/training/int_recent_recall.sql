with

reported as (
    select
        transactions.arrival_order,
        transactions.label_known_at > {{ add_seconds('clock.now_at', -7 * 86400) }} as is_recent
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join {{ ref('int_clock') }} as clock
        on transactions.label_known_at > {{ add_seconds('clock.now_at', -35 * 86400) }}
    where transactions.is_fraud and transactions.outcome = 'paid'
),

built as (
    select
        decisions.arrival_order,
        case when decisions.split <> 'train' then decisions.action end as action
    from {{ source('fraud_history', 'decision_ledger') }} as decisions
    where decisions.arrival_order in (select reported.arrival_order from reported)
),

frauds as (
    select
        served.action is not null as is_served,
        reported.is_recent,
        coalesce(served.action, built.action) in ('review', 'decline') as is_caught
    from reported
    left join {{ ref('stg_served_decisions') }} as served on reported.arrival_order = served.arrival_order
    left join built on reported.arrival_order = built.arrival_order
),

-- The service's declines hide the frauds that it catches, so its recall is never set against a back-test's.
counts as (
    select
        {{ count_where('is_recent and is_caught') }} as caught,
        {{ count_where('is_recent') }} as cases,
        {{ count_where('not is_recent and is_caught') }} as usual_caught,
        {{ count_where('not is_recent') }} as usual_cases
    from frauds
    where is_caught is not null
    group by is_served
)

select coalesce(bool_or({{ has_fallen('caught', 'cases', 'usual_caught', 'usual_cases') }}), false) as has_fallen
from counts
