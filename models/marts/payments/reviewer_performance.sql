with

verdicts as (
    select distinct
        coalesce(reviewer, '(blank)') as reviewer,
        transaction_id,
        is_fraud,
        reported_at
    from {{ ref('stg_label_reports') }}
    where event_kind = 'verdict'
),

judged as (
    select
        verdicts.reviewer,
        cast(date_trunc('month', {{ local_time('verdicts.reported_at') }}) as date) as month_start,
        verdicts.is_fraud,
        transactions.is_mature,
        transactions.paid_amount,
        ({{ epoch_seconds('verdicts.reported_at') }} - {{ epoch_seconds('transactions.occurred_at') }}) / 3600e0
            as hours,
        not verdicts.is_fraud and transactions.is_fraud and transactions.label_source <> 'verdict'
        and transactions.label_known_at >= verdicts.reported_at as is_missed
    from verdicts
    left join {{ ref('int_reviewed_transactions') }} as transactions
        on verdicts.transaction_id = transactions.transaction_id
)

select
    reviewer,
    month_start,
    count(*) as verdicts,
    {{ count_where('is_fraud') }} as fraud_verdicts,
    {{ count_where('not is_fraud') }} as cleared,
    {{ quantile('hours', [0.5], 1) }} as median_hours_to_verdict,
    {{ count_where('is_missed') }} as cleared_then_reported,
    sum(case when is_missed then paid_amount else 0e0 end) as cleared_then_reported_amount,
    coalesce(bool_and(is_mature), false) as is_mature
from judged
group by reviewer, month_start
