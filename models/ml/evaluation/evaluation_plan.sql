-- depends_on: {{ ref('rules') }} {{ ref('rule_conditions') }}

{#- Models have checksums and macros have none, so the formulas stand here as they render. -#}
{% set settings = [
    layout(), rule_list(), is_dry_run(),
    var('fraud_cost_model'), var('fraud_review_capacity'), var('fraud_threshold'),
    var('fraud_horizon_days'), var('fraud_hub_accounts'),
    outcome_columns('outcome', 'costs'), alert_savings('costs', 'row'), is_alert('policy', 'probability', 'amount'),
    own_nodes() | selectattr('resource_type', 'eq', 'model') | map(attribute='checksum.checksum') | sort,
] if execute else [] %}

with

daily as (
    select
        cast(occurred_at as date) as occurred_on,
        count(*) as transactions,
        sum(cast(amount as decimal(18, 4))) as amount,
        sum(case when is_judged and not is_fraud then arrival_order else 0 end) as legitimate_digest,
        sum(case when is_judged and is_fraud then {{ stable_hash('transaction_id') }} else 0 end) as fraud_digest
    from {{ ref('labelled_transactions') }}
    group by cast(occurred_at as date)
),

-- The days before validation matter through the features that rules read.
data_digests as (
    select
        versions.model_version,
        versions.beats_chance,
        concat_ws(
            '|', sum(daily.transactions), sum(daily.amount), sum(daily.legitimate_digest), sum(daily.fraud_digest)
        ) as digest
    from {{ ref('standing_models') }} as versions
    inner join daily
        on
            daily.occurred_on >= cast(versions.validation_starts_at as date) - {{ lookback_days() + 1 }}
            and daily.occurred_on <= cast(versions.test_ends_at as date)
    group by versions.model_version, versions.beats_chance
),

cost_digest as (
    select
        sum({{ stable_hash(
            "concat_ws('|', cost_model, missed_fraud_fee, missed_amount_share, false_alarm_cost, review_cost)"
        ) }}) as digest
    from {{ ref('cost_models') }}
),

identified as (
    select
        versions.model_version,
        versions.beats_chance,
        substr(md5(concat_ws(
            '|', '{{ local_md5(tojson(settings)) }}', versions.model_version, versions.digest, cost_digest.digest,
            (
                select count(*) from {{ ref('detector_facts') }} as facts
                where facts.model_version = versions.model_version
            )
        )), 1, 16) as evaluation_id
    from data_digests as versions
    cross join cost_digest
)

select
    model_version,
    evaluation_id,
    case
        when
            {{ is_kept_in('model_leaderboard') }}
            and {{ is_kept_in('threshold_curves') }}
            and {{ is_kept_in('score_distribution') }}
            and (not beats_chance or ({{ is_kept_in('calibration') }} and {{ is_kept_in('threshold_choices') }}))
            then false
        else true
    end as is_due
from identified
