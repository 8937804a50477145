{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_label_days'}) }}

{% set is_due = lacks_day(
    'occurred_on', 'int_label_days', 'occurred_at', after=['int_label_reports', 'int_unpaid_transactions']
) %}

with

reports as (
    select
        *,
        min(precedence) over (partition by arrival_order order by known_at) as best_precedence
    from {{ ref('int_label_reports') }}
    where {{ is_due }}
),

-- A report changes nothing once one of higher precedence is known.
ordered_reports as (
    select
        *,
        lag(is_fraud) over (partition by arrival_order order by known_at, report_order) as label_before
    from reports
    where precedence = best_precedence
),

default_labels as (
    select * from {{ ref('int_default_labels') }}
    where {{ is_due }}
),

unpaid as (
    select * from {{ ref('int_unpaid_transactions') }}
    where {{ is_due }}
),

relabelled as (
    select
        arrival_order,
        min(known_at) as known_at
    from default_labels
    where label_order > arrival_order
    group by arrival_order
),

labels as (
    select
        default_labels.*,
        false as is_dated,
        case when default_labels.label_order > 0 then 'file' else 'silence' end as label_source,
        first_reports.arrival_order is not null or relabelled.arrival_order is not null as has_others
    from default_labels
    left join ordered_reports as first_reports
        on default_labels.arrival_order = first_reports.arrival_order and first_reports.label_before is null
    left join relabelled on default_labels.arrival_order = relabelled.arrival_order
    where
        -- A report overrides the file, and the file overrides silence.
        coalesce(default_labels.known_at < first_reports.known_at, true)
        and (default_labels.label_order > 0 or coalesce(default_labels.known_at < relabelled.known_at, true))
        -- An export marks its frauds in hindsight. Where a report says when one was learned, it was not known sooner.
        and not coalesce(default_labels.is_fraud and first_reports.is_fraud and first_reports.is_dated, false)

    union all

    select
        arrival_order,
        occurred_at,
        occurred_on,
        is_fraud,
        known_at,
        report_order as label_order,
        is_dated,
        label_source,
        true as has_others
    from ordered_reports
    where is_fraud is distinct from label_before
),

-- Most transactions have one label for good, and need no sorting.
stretches as (
    select
        *,
        cast(null as timestamp) as superseded_at
    from labels
    where not has_others
    union all
    select
        *,
        lead(known_at) over (partition by arrival_order order by known_at, label_order) as superseded_at
    from labels
    where has_others
)

select
    stretches.arrival_order,
    stretches.occurred_at,
    stretches.is_fraud,
    stretches.known_at,
    stretches.superseded_at,
    stretches.is_dated,
    stretches.label_source,
    days.day_digest,
    days.occurred_on
from stretches
inner join {{ ref('int_label_days') }} as days on stretches.occurred_on = days.occurred_on
-- What was not paid cannot be charged back, so neither a 0 nor silence shows that it was legitimate.
left join unpaid on stretches.arrival_order = unpaid.arrival_order
where
    (stretches.superseded_at is null or stretches.superseded_at > stretches.known_at)
    and (
        stretches.is_fraud
        or unpaid.arrival_order is null
        -- The team can look into a payment that our own service declined, and say so.
        or (unpaid.is_declined and stretches.label_source in ('report', 'verdict'))
    )
order by days.occurred_on
