with

-- Where many mature rows stay unlabelled, a young row's silence says nothing.
coverage as (
    select count(transactions.is_fraud) >= 0.95 * count(*) and count(*) > 0 as is_complete
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join {{ ref('int_clock') }} as clock
        on transactions.occurred_at > {{ add_seconds('clock.mature_through_at', -28 * 86400) }}
    where transactions.is_mature and transactions.outcome = 'paid'
)

select
    days.number as age_days,
    max(delays.estimated_final_share) as share_reported
from {{ numbers(label_delay_whole_days() + 1) }} as days
inner join {{ ref('int_report_delays') }} as delays on days.number >= delays.days_to_report
inner join coverage on coverage.is_complete
where delays.estimated_final_share > 0
group by days.number
