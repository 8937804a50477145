{{ config(materialized='view') }}

select
    features.*,
    decisions.model_version
from {{ ref('int_new_decisions') }} as decisions
inner join {{ ref('int_features') }} as features on decisions.arrival_order = features.arrival_order
where
    decisions.action in ('review', 'decline')
    and decisions.model_version is not null
    and not exists (
        select 1 from {{ source('fraud_history', 'reason_ledger') }} as explained
        where explained.arrival_order = decisions.arrival_order and explained.model_version = decisions.model_version
    )
