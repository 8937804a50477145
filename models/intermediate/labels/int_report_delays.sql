with

frauds as (
    select
        labels.arrival_order,
        ceil(({{ epoch_seconds('min(labels.known_at)') }} - {{ epoch_seconds('labels.occurred_at') }}) / 86400e0)
            as days_to_report,
        ({{ epoch_seconds('min(labels.known_at)') }} - {{ epoch_seconds('labels.occurred_at') }}) / 86400e0 as delay,
        floor(({{ epoch_seconds('clock.now_at') }} - {{ epoch_seconds('labels.occurred_at') }}) / 86400e0) as age_days
    from {{ ref('int_fraud_labels') }} as labels
    cross join {{ ref('int_clock') }} as clock
    where labels.known_at <= clock.now_at
    group by labels.arrival_order, labels.occurred_at, clock.now_at
    -- A fraud that has since been reversed is none.
    having
        bool_or(labels.superseded_at is null or labels.superseded_at > clock.now_at)
        -- Verdicts come far sooner than reports, and would make those look fast.
        and min_by(labels.label_source, labels.known_at) is distinct from 'verdict'
),

cohorts as (
    select
        days_to_report,
        age_days,
        count(*) as frauds
    from frauds
    group by days_to_report, age_days
),

delays as (
    select
        days_to_report,
        count(*) as frauds_reported,
        avg(delay - days_to_report + 1) as mean_part_of_day
    from frauds
    group by days_to_report
),

-- Young frauds can only show short delays. So each day is judged by the frauds old enough to have
-- shown it: of those reported by that day, the share reported before it (the chain ladder).
ladder as (
    select
        delays.days_to_report,
        delays.frauds_reported,
        max(delays.mean_part_of_day) as mean_part_of_day,
        coalesce({{ ratio(
            'sum(case when cohorts.days_to_report < delays.days_to_report then cohorts.frauds else 0 end)',
            'sum(cohorts.frauds)'
        ) }}, 1) as share_earlier
    from delays
    left join cohorts on delays.days_to_report between cohorts.days_to_report and cohorts.age_days
    group by delays.days_to_report, delays.frauds_reported
)

select
    cast(days_to_report as integer) as days_to_report,
    cast(frauds_reported as bigint) as frauds_reported,
    {{ ratio('sum(frauds_reported) over (order by days_to_report)', 'sum(frauds_reported) over ()') }}
        as cumulative_share,
    case
        when min(share_earlier) over later_days = 0 then 0
        else exp(coalesce(sum(ln(nullif(share_earlier, 0))) over later_days, 0))
    end as estimated_final_share,
    days_to_report <= {{ label_delay_whole_days() }} as is_within_label_delay,
    mean_part_of_day
from ladder
window later_days as (order by days_to_report rows between 1 following and unbounded following)
