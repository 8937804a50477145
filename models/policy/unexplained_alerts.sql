{{ config(materialized='view') }}

select
    features.*,
    decisions.model_version
from {{ ref('new_decisions') }} as decisions
inner join {{ ref('features') }} as features on decisions.arrival_order = features.arrival_order
where
    decisions.action in ('review', 'decline')
    and decisions.model_version is not null
    and {{ is_new_to('reason_ledger', 'decisions', ['arrival_order', 'model_version']) }}
