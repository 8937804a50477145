{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_decision_days'}) }}

{% set columns = decision_columns() | list + ['split'] %}

with

served as (
    select * from {{ ref('stg_served_decisions') }}
    where occurred_at >= (
        select min(days.first_occurred_at) from {{ ref('int_decision_days') }} as days
        where {{ lacks_day('days.occurred_on', 'int_decision_days') }}
    )
),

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
    from served
    union all
    select
        built.*,
        false as is_served
    from built
    anti join served on built.arrival_order = served.arrival_order
),

decided as (
    select
        {% for column in [
            'arrival_order', 'load_number', 'transaction_id', 'occurred_at', 'amount', 'account_id', 'outcome',
            'paid_amount', 'is_fraud', 'label_known_at', 'has_verdict', 'fraud_loss', 'is_mature', 'is_judged',
            'holdout_weight', 'draw', 'occurred_on',
        ] %}
            transactions.{{ column }},
        {% endfor %}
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
    where {{ lacks_day('transactions.occurred_on', 'int_decision_days') }}
)

select
    decided.*,
    decided.is_served or (decided.action = 'review' and decided.has_verdict) as is_done,
    decided.split in ('test', 'live') as is_out_of_sample,
    days.day_digest
from decided
inner join {{ ref('int_decision_days') }} as days on decided.occurred_on = days.occurred_on
order by decided.occurred_on
