{{ config(materialized='incremental', full_refresh=false) }}
-- A decision is kept only once its reasons and its policy are.
-- depends_on: {{ ref('reason_ledger') }} {{ ref('policy_ledger') }}

select
    decisions.*,
    '{{ invocation_id }}' as ledger_append_id
from {{ ref('int_new_decisions') }} as decisions
where decisions.model_version is not null and {{ is_new('decisions', ['arrival_order'], ref('int_new_decisions')) }}
