{{ config(materialized='ledger') }}
-- A decision is kept only once its reasons and its policy are.
-- depends_on: {{ ref('reason_ledger') }} {{ ref('policy_ledger') }}

{% set earlier = stored('decision_ledger') %}

select decisions.*
from {{ ref('new_decisions') }} as decisions
where
    decisions.model_version is not null
    {% if earlier %}
        and not exists (
            select 1 from {{ earlier }} as earlier
            where earlier.arrival_order = decisions.arrival_order
        )
    {% endif %}
