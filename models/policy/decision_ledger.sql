{{ config(materialized='ledger') }}
-- A decision is kept only once its reasons and its policy are.
-- depends_on: {{ ref('reason_ledger') }} {{ ref('policy_ledger') }}

select decisions.*
from {{ ref('new_decisions') }} as decisions
where decisions.model_version is not null and {{ is_new_to('decision_ledger', 'decisions', ['arrival_order']) }}
