{{ config(post_hook='{{ forget_changed_days() }}') }}
-- depends_on: {{ ref('rules') }} {{ ref('rule_conditions') }}

{% set settings = project_digest([
    rule_list(), var('fraud_rule_threshold'), within_desk_capacity('decisions'), is_alert('policy', 'p', 'amount'),
]) %}

with

-- A lasting decision never changes. Those that were served are in the digests of int_days.
facts as (
    select
        {{ load_of('arrival_order') }} as load_number,
        {{ row_digest('arrival_order') }} as digest
    from {{ ref('decision_ledger') }}
    union all
    select
        {{ load_of('arrival_order') }} as load_number,
        {{ row_digest('arrival_order, action, policy_version') }} as digest
    from {{ ref('int_new_decisions') }}
    where model_version is null
),

decided as (
    {{ digests_by_day('facts') }}
)

select
    days.occurred_on,
    days.transactions,
    days.first_occurred_at,
    days.last_occurred_at,
    cast(sum(days.transactions) over (order by days.occurred_on desc) as bigint) - days.transactions
    < {{ var('fraud_published_rows') }} as is_published,
    feature_days.day_digest as features_digest,
    md5(concat_ws(' ', '{{ settings }}', days.day_digest, decided.digest, feature_days.day_digest)) as day_digest
from {{ ref('int_days') }} as days
left join decided on days.occurred_on = decided.occurred_on
left join {{ ref('int_feature_days') }} as feature_days
    on cast(days.last_occurred_at as date) = feature_days.feature_date
