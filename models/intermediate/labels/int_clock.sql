{% set most_strays, usual_rows = 10, 100 %}

with

latest_minutes as (
    select first_occurred_at from {{ ref('stg_transaction_minutes') }}
    order by first_occurred_at desc nulls last
    limit {{ most_strays + usual_rows }}
),

latest_transactions as (
    select occurred_at from {{ ref('stg_transactions') }}
    where occurred_at >= (select min(latest_minutes.first_occurred_at) from latest_minutes)
    order by occurred_at desc
    limit {{ most_strays + usual_rows }}
),

latest_reports as (
    select distinct
        transaction_id,
        reported_at
    from {{ ref('stg_label_reports') }}
    where reported_at is not null
    order by reported_at desc
    limit {{ most_strays + usual_rows }}
),

events as (
    select
        occurred_at as happened_at,
        false as is_report
    from latest_transactions
    union all
    select
        reported_at as happened_at,
        true as is_report
    from latest_reports
),

latest_events as (
    select * from events
    order by happened_at desc
    limit {{ most_strays + usual_rows }}
),

gaps as (
    select
        happened_at,
        is_report,
        count(*) over (order by happened_at desc) as events_from_here,
        {{ count_where('is_report') }} over (order by happened_at desc) as reports_from_here,
        row_number() over in_time_order - 1 as events_before,
        {{ epoch_seconds('happened_at') }} - {{ epoch_seconds('lag(happened_at) over in_time_order') }} as gap_seconds,
        {{ epoch_seconds('lag(happened_at) over in_time_order') }}
        - {{ epoch_seconds('min(happened_at) over ()') }} as seconds_before
    from latest_events
    window in_time_order as (order by happened_at, is_report)
),

-- A few rows after a long silence are taken for mistyped dates, until more rows bear them out.
strays as (
    select min(happened_at) as first_stray_at
    from gaps
    where
        events_from_here <= {{ most_strays }}
        and events_from_here < events_before
        and gap_seconds > case
            -- Chargebacks trickle in for months after the last transaction.
            when is_report and reports_from_here > 1 then 90 * 86400
            else greatest(2 * 86400, least(90 * 86400, 20 * {{ ratio('seconds_before', 'events_before - 1') }}))
        end
),

present as (
    select
        max(case when not events.is_report then events.happened_at end) as last_occurred_at,
        max(events.happened_at) as now_at
    from events
    cross join strays
    where strays.first_stray_at is null or events.happened_at < strays.first_stray_at
),

-- Past the end of a feed of frauds alone, only frauds have labels, so nothing there can be mature.
labelled as (
    {% if layout().labels_list_frauds_only and silence_kinds() %}
        select max(reports.reported_at) as through_at
        from {{ ref('stg_label_reports') }} as reports
        inner join present on reports.reported_at <= present.now_at
        where reports.event_kind in {{ silence_kinds() }}
    {% elif layout().labels_list_frauds_only %}
        select last_occurred_at as through_at from present
    {% else %}
        select now_at as through_at from present
    {% endif %}
)

select
    (select min(every.first_occurred_at) from {{ ref('stg_transaction_minutes') }} as every) as first_occurred_at,
    present.last_occurred_at,
    present.now_at,
    {{ add_seconds('labelled.through_at', -label_delay_seconds()) }} as mature_through_at
from present
cross join labelled
