{{ config(materialized='view') }}

{% set columns = decision_columns() | list + ['split'] %}

with

built as (
    select arrival_order, {{ columns | join(', ') }} from {{ ref('decision_ledger') }}
    union all
    select arrival_order, {{ columns | join(', ') }} from {{ ref('int_new_decisions') }}
    where model_version is null
),

-- What the service answered is what happened to the payment, even if a build had decided it too.
decisions as (
    select
        arrival_order,
        {{ columns | join(', ') }},
        true as is_served
    from {{ ref('stg_served_decisions') }}
    union all
    select
        built.*,
        false as is_served
    from built
    anti join {{ ref('stg_served_decisions') }} as served on built.arrival_order = served.arrival_order
),

decided as (
    select
        transactions.*,
        {% for column in decision_columns() %}
            decisions.{{ column }},
        {% endfor %}
        {{ reported_split('decisions.split', 'transactions.occurred_at', 'versions') }} as split,
        decisions.is_served,
        decisions.model_version is null and not decisions.is_served as is_provisional,
        decisions.action in ('review', 'decline') as is_alert
    from {{ ref('int_labelled_transactions') }} as transactions
    inner join decisions on transactions.arrival_order = decisions.arrival_order
    left join {{ ref('model_ledger') }} as versions on decisions.model_version = versions.model_version
)

select
    decided.*,
    decided.is_served or (decided.action = 'review' and decided.has_verdict) as is_done,
    decided.split in ('test', 'live') as is_out_of_sample,
    decided.is_alert
    and decided.split in ('test', 'live', 'backfill')
    and decided.is_fraud is null
    and decided.outcome = 'paid'
    and decided.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * var('fraud_review_days')) }}
        as is_open_alert
from decided
cross join {{ ref('int_clock') }} as clock
