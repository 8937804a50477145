{{ config(materialized='view') }}

{% set reasons = stored('reason_ledger') %}

select
    features.*,
    decisions.model_version
from {{ ref('new_decisions') }} as decisions
inner join {{ ref('features') }} as features on decisions.arrival_order = features.arrival_order
where
    decisions.action in ('review', 'decline')
    and decisions.model_version is not null
    {% if reasons %}
        and not exists (
            select 1 from {{ reasons }} as reasons
            where reasons.arrival_order = decisions.arrival_order and reasons.model_version = decisions.model_version
        )
    {% endif %}
