{{ config(materialized='view') }}

{% set columns = decision_columns() %}

with

built as (
    select arrival_order, {{ columns | join(', ') }} from {{ ref('decision_ledger') }}
    union all
    select arrival_order, {{ columns | join(', ') }} from {{ ref('new_decisions') }}
    where model_version is null
),

-- What the service answered is what happened to the payment, even if a build had decided it too.
decisions as (
    select
        arrival_order,
        {{ columns | join(', ') }},
        true as is_served
    from {{ ref('served_decisions') }}
    union all
    select
        built.*,
        false as is_served
    from built
    where not exists (
        select 1 from {{ ref('served_decisions') }} as served
        where served.arrival_order = built.arrival_order
    )
)

select
    transactions.*,
    {% for column in columns %}
        decisions.{{ column }},
    {% endfor %}
    decisions.is_served,
    decisions.model_version is null and not decisions.is_served as is_provisional,
    decisions.action in ('review', 'decline') as is_alert,
    decisions.split in ('test', 'live') as is_out_of_sample,
    decisions.action in ('review', 'decline')
    and decisions.split in ('test', 'live')
    and transactions.is_fraud is null
    -- A payment that was really declined may never get a label, and must not hold the queue for ever.
    and not (decisions.is_served and decisions.action = 'decline' and transactions.is_mature) as is_open_alert
from {{ ref('labelled_transactions') }} as transactions
inner join decisions on transactions.arrival_order = decisions.arrival_order
