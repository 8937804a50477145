{{ config(materialized='view') }}

with

assigned as (
    select
        hits.*,
        case
            when
                {{ stable_hash('coalesce(hits.account_id, hits.transaction_id)') }}
                < deciding.challenger_share * 4294967296
                then coalesce(deciding.challenger_version, deciding.champion_version)
            else deciding.champion_version
        end as model_version
    from {{ ref('int_rule_hits') }} as hits
    cross join {{ ref('int_deciding_models') }} as deciding
),

judged as (
    select
        assigned.*,
        scores.fraud_probability,
        scores.anomaly_score,
        coalesce(scores.split, 'live') as split,
        policy.policy_version,
        {{ expected_loss('policy', 'scores.fraud_probability', 'assigned.amount') }} as expected_loss,
        -- The one order in which lists, rules, model and anomaly score apply. The first match decides.
        case
            when assigned.is_on_block_list then 'block_list'
            when assigned.is_on_allow_list then 'allow_list'
            when assigned.forced_action is not null then 'forcing_rule'
            when {{ is_alert('policy', 'scores.fraud_probability', 'assigned.amount') }} then 'model'
            when assigned.rule_weight >= policy.rule_threshold then 'rule_weights'
            when {{ is_alert('policy', 'scores.fraud_probability', 'assigned.amount', 'policy.monitor_share') }}
                then 'near_alert'
            when scores.anomaly_score > policy.anomaly_threshold then 'anomaly_score'
            else 'no_doubt'
        end as decided_by,
        scores.fraud_probability >= policy.decline_probability as is_sure
    from assigned
    inner join {{ ref('int_policies') }} as policy
        on coalesce(assigned.model_version, 0) = coalesce(policy.model_version, 0)
    left join {{ ref('prediction_ledger') }} as scores
        on assigned.arrival_order = scores.arrival_order and assigned.model_version = scores.model_version
    where assigned.model_version is null or scores.fraud_probability is not null
)

select
    arrival_order,
    transaction_id,
    amount,
    case
        when decided_by = 'forcing_rule' then forced_action
        when decided_by = 'block_list' or (decided_by = 'model' and is_sure) then 'decline'
        when decided_by in ('model', 'rule_weights') then 'review'
        when decided_by in ('near_alert', 'anomaly_score') then 'monitor'
        else 'approve'
    end as action,
    decided_by,
    fraud_probability,
    anomaly_score,
    expected_loss,
    rules_fired,
    shadow_rules_fired,
    model_version,
    policy_version,
    split
from judged
