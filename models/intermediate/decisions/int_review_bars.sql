-- depends_on: {{ ref('rules') }} {{ ref('rule_conditions') }} {{ ref('int_features') }}

{% set live = rule_list() | selectattr('status', 'eq', 'live') | list %}
{% set columns = ['arrival_order', 'occurred_at', 'occurred_on', 'account_id', 'amount'] %}

with

latest as (
    select
        model_version,
        max(occurred_at) as occurred_at
    from {{ ref('int_tuning_rows') }}
    group by model_version
),

-- Earlier versions miss a fraud that a refit has just learned, and its own scores flatter the rows that it was fitted
-- on. Either way there seem to be too few reviews, so the higher of the two bars counts.
scores as (
    select
        tuning.model_version,
        false as is_rehearsed,
        tuning.fraud_probability,
        tuning.{{ columns | join(', tuning.') }}
    from {{ ref('int_tuning_rows') }} as tuning
    inner join latest on tuning.model_version = latest.model_version
    where tuning.occurred_at > {{ add_seconds('latest.occurred_at', -14 * 86400) }}
    union all
    select
        rehearsed.model_version,
        true as is_rehearsed,
        rehearsed.fraud_probability,
        transactions.{{ columns | join(', transactions.') }}
    from {{ ref('rehearsal_ledger') }} as rehearsed
    inner join {{ ref('int_labelled_transactions') }} as transactions
        on rehearsed.arrival_order = transactions.arrival_order
    where rehearsed.model_version in (select latest.model_version from latest)
),

recent as (
    select scores.*
    from scores
    left join {{ ref('int_unpaid_transactions') }} as unpaid on scores.arrival_order = unpaid.arrival_order
    -- An attempt that others refused reaches no desk. One that we declined might have.
    where coalesce(unpaid.is_declined, true)
),

room as (
    select
        model_version,
        is_rehearsed,
        floor({{ var('fraud_review_capacity') }} * {{ days_spanned('occurred_at') }}) as cases
    from recent
    group by model_version, is_rehearsed
),

hits as (
    select
        recent.*,
        {{ live_rule_columns(live) }}
    from recent
    {% if live %}
        inner join {{ ref('int_features') }} as features on recent.arrival_order = features.arrival_order
    {% endif %}
),

alerts as (
    select
        hits.*,
        coalesce(hits.forced_action = 'review', hits.rule_weight >= {{ var('fraud_rule_threshold') }}) as is_ruled,
        case
            when hits.forced_action is null and {{ is_alert('policy', 'hits.fraud_probability', 'hits.amount') }}
                then {{ review_gain('policy', 'hits.fraud_probability', 'hits.amount') }}
        end as review_gain
    from hits
    inner join {{ ref('int_model_thresholds') }} as policy on hits.model_version = policy.model_version
),

cases as (
    {{ ranked_cases('alerts', 'model_version, is_rehearsed') }}
)

-- The bar is what the first case that does not fit would gain.
select
    cases.model_version,
    max(cases.review_gain) as review_bar
from cases
inner join room on cases.model_version = room.model_version and cases.is_rehearsed = room.is_rehearsed
where cases.place = room.cases + 1
group by cases.model_version
