{% set categories = layout().categories | list %}

with

segments as (
    select * from {{ ref('int_segment_weeks') }}
),

totals as (
    select
        weeks_ago,
        {{ count_where('weeks_before = 0') }}
        - {{ ratio(count_where('weeks_before > 0'), 'weeks_compared') }} as extra_frauds
    from {{ ref('int_weekly_frauds') }}
    group by weeks_ago, weeks_compared
),

earliest as (
    select
        {{ local_date('clock.last_occurred_at') }}
        - cast(7 * (max(segments.weeks_ago + segments.weeks_compared) + 1) as integer) as before_on
    from segments
    cross join {{ ref('int_clock') }} as clock
    where segments.is_beyond_chance
    group by clock.last_occurred_at
),

days as (
    select
        {% for name in categories %}
            transactions.{{ adapter.quote(name) }} as value_{{ loop.index }},
        {% endfor %}
        transactions.occurred_on,
        count(*) as payments
    from {{ ref('int_features') }} as transactions
    inner join earliest on transactions.occurred_on > earliest.before_on
    anti join {{ ref('int_unpaid_transactions') }} as unpaid on transactions.arrival_order = unpaid.arrival_order
    group by all
),

payments as (
    select
        days.*,
        {{ weeks_ago('days', 'clock') }} as weeks_ago
    from days
    cross join {{ ref('int_clock') }} as clock
),

sizes as (
    select
        segments.weeks_ago,
        segments.segment,
        (1 + sum(case
            when
                {% for part in ['segment', 'second'] %}
                    case segments.{{ part }}_name
                        when '' then true
                        {% for name in categories %}
                            when {{ text(name) }}
                                then segments.{{ part }}_value = coalesce(payments.value_{{ loop.index }}, '(blank)')
                        {% endfor %}
                        else true
                    end
                    and
                {% endfor %}
                true
                then payments.payments
            else 0e0
        end)) / (1 + sum(payments.payments)) as usual_share_of_payments
    from segments
    inner join payments on payments.weeks_ago - segments.weeks_ago between 1 and segments.weeks_compared
    where segments.is_beyond_chance
    group by segments.weeks_ago, segments.segment
),

-- The best account of a rise is the segment that holds the most of it and usually has the fewest payments.
judged as (
    select
        segments.*,
        sizes.usual_share_of_payments,
        {{ ratio('segments.frauds - segments.usual_frauds', 'totals.extra_frauds') }} as share_of_change,
        (segments.frauds - segments.usual_frauds) * -ln(sizes.usual_share_of_payments) as merit
    from segments
    inner join totals on segments.weeks_ago = totals.weeks_ago
    left join sizes on segments.weeks_ago = sizes.weeks_ago and segments.segment = sizes.segment
)

select
    {{ local_date('clock.last_occurred_at') }} - (7 * judged.weeks_ago + 6) as week_start,
    {{ local_date('clock.last_occurred_at') }} - 7 * judged.weeks_ago as week_ends_on,
    judged.weeks_ago,
    judged.segment,
    judged.segment_name,
    judged.segment_value,
    judged.second_name,
    judged.second_value,
    judged.frauds,
    judged.frauds_week_before,
    judged.usual_frauds,
    judged.fraud_amount,
    judged.usual_fraud_amount,
    judged.share_of_change,
    judged.usual_share_of_payments,
    judged.rise_surprise,
    cast(case
        when judged.is_beyond_chance then row_number() over (
            partition by judged.weeks_ago, judged.is_beyond_chance
            order by round(judged.merit, 9) desc, length(judged.segment) asc, judged.segment asc
        )
    end as bigint) as change_rank
from judged
cross join {{ ref('int_clock') }} as clock
