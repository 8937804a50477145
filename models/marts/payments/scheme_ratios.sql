{#- As in Visa, visadebit, MasterCard, Master Card and mc_applepay. -#}
{% set program %}
    case
        when lower(payment_network) like 'visa%' then 'visa_vamp'
        when lower(payment_network) like 'master%' or lower(payment_network) like 'mc%' then 'mastercard_ecm'
    end
{% endset %}

with

payments as (
    select
        {{ program }} as program,  -- noqa: RF04
        cast(date_trunc('month', occurred_on) as date) as month_start,
        row_count
    from {{ ref('int_daily_volumes') }}
    where outcome = 'paid' and {{ 'true' if layout().network and feeds_of(['dispute', 'fraud_warning']) else 'false' }}
),

paid as (
    select
        program,
        month_start,
        cast(sum(row_count) as bigint) as transactions
    from payments
    where program is not null
    group by program, month_start
),

events as (
    select
        cast(date_trunc('month', {{ local_time('events.reported_at') }}) as date) as month_start,
        events.event_kind,
        {{ program }} as program,  -- noqa: RF04
        transactions.payment_network is null as is_unmatched
    from {{ ref('stg_payment_events') }} as events
    left join {{ ref('stg_reported_transactions') }} as transactions
        on events.transaction_id = transactions.transaction_id
    where events.event_kind <> 'refund'
),

programs as (
    select distinct program from paid
),

months as (
    select month_start from paid
    union
    select month_start from events
),

counted as (
    select
        months.month_start,
        programs.program,
        -- Mastercard sets a month's chargebacks against the sales of the month before.
        cast(
            case
                when programs.program = 'visa_vamp' then months.month_start else months.month_start - interval '1' month
            end as date
        ) as base_month_start,
        {{ count_where("events.event_kind = 'dispute' and events.program = programs.program") }} as disputes,
        {{ count_where("events.event_kind = 'fraud_warning' and events.program = programs.program") }}
            as fraud_warnings,
        {{ count_where('events.is_unmatched') }} as unmatched_events
    from months
    cross join programs
    left join events
        on
            months.month_start = events.month_start
            and (events.event_kind = 'dispute' or programs.program = 'visa_vamp')
    group by months.month_start, programs.program
),

limited as (
    select
        counted.*,
        counted.disputes + counted.fraud_warnings as events,
        coalesce(paid.transactions, 0) as transactions,
        limits.ratio_limit,
        limits.min_events,
        row_number() over (
            partition by counted.month_start, counted.program
            order by limits.valid_from desc, limits.region asc nulls last
        ) as recency
    from counted
    left join paid on counted.program = paid.program and counted.base_month_start = paid.month_start
    left join {{ ref('scheme_limits') }} as limits
        on
            counted.program = limits.program
            and counted.month_start >= limits.valid_from
            and (limits.region is null or limits.region = {{ text(var('fraud_scheme_region')) }})
)

select
    limited.month_start,
    limited.program,
    limited.events,
    limited.disputes,
    limited.fraud_warnings,
    limited.transactions,
    {{ ratio('limited.events', 'limited.transactions') }} as ratio,
    limited.ratio_limit,
    limited.min_events,
    {{ ratio('limited.events', 'limited.transactions') }} / limited.ratio_limit as share_of_limit,
    limited.events >= limited.min_events
    and {{ ratio('limited.events', 'limited.transactions') }} >= limited.ratio_limit as is_over,
    limited.base_month_start >= {{ local_date('clock.first_occurred_at') }}
    and last_day(limited.base_month_start) <= {{ local_date('clock.last_occurred_at') }}
    and last_day(limited.month_start) <= {{ local_date('clock.now_at') }} as is_whole_month,
    limited.unmatched_events
from limited
cross join {{ ref('int_clock') }} as clock
where limited.recency = 1
