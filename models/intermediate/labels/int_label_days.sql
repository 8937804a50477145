{{ config(post_hook='{{ forget_changed_days() }}') }}
-- depends_on: {{ ref('stg_label_reports') }}

with

-- All that outcomes and labels are made from. A report shows that its feed has passed the day a label delay before it.
facts as (
    select
        first_occurred_at as occurred_at,
        {{ row_digest('digest, load_number') }} as digest,
        cast(null as timestamp) as reported_at
    from {{ ref('stg_transaction_minutes') }}
    where transactions > 0

    union all

    select
        min(mentions.first_occurred_at) as occurred_at,
        {{ row_digest('bit_xor(mentions.digest), mentions.load_number, loads.as_of_at') }} as digest,
        null as reported_at
    from {{ ref('stg_mention_minutes') }} as mentions
    left join {{ ref('int_load_times') }} as loads
        on mentions.load_kind = loads.load_kind and mentions.load_number = loads.load_number
    where mentions.digest is not null
    group by cast(mentions.first_occurred_at as date), mentions.load_kind, mentions.load_number, loads.as_of_at

    {% if layout().labels_list_frauds_only and silence_kinds() %}
        union all

        select distinct
            {{ add_seconds('reported_at', -label_delay_seconds()) }} as occurred_at,
            {{ row_digest('reported_at') }} as digest,
            reported_at
        from {{ ref('stg_label_reports') }}
        where reported_at is not null and event_kind in {{ silence_kinds() }}
    {% endif %}
),

days as (
    select
        cast(occurred_at as date) as occurred_on,
        bit_xor(digest) as digest,
        min(min(reported_at)) over (
            order by cast(occurred_at as date) desc rows between unbounded preceding and 1 preceding
        ) as next_report_at
    from facts
    group by cast(occurred_at as date)
),

readings as (
    {{ transaction_revisions() }}
)

select
    days.occurred_on,
    days.next_report_at,
    md5(concat_ws(
        ' ', '{{ project_digest() }}', readings.revisions, days.occurred_on, days.digest, days.next_report_at
    )) as day_digest
from days
cross join readings
