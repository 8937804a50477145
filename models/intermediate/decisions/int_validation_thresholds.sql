with

-- Evaluation compares all the choices for a base version. A refit needs only the one in use.
wanted as (
    select
        versions.model_version,
        choices.threshold_choice
    from {{ ref('int_tuned_versions') }} as versions
    cross join (
        values ('amount_aware'), ('half'), ('best_f1'), ('best_f2'), ('least_cost')
    ) as choices (threshold_choice)
    where not versions.is_refit or choices.threshold_choice = {{ text(var('fraud_threshold')) }}
),

steps as (
    select
        model_version,
        fraud_probability,
        sum(case when is_fraud then holdout_weight else 0 end) as frauds,
        sum(case when is_fraud then 0 else holdout_weight end) as legitimate,
        sum(case when is_fraud then holdout_weight * amount else 0 end) as fraud_amount
    from {{ ref('int_tuning_rows') }}
    where
        is_judged
        and model_version in (
            select wanted.model_version from wanted
            where wanted.threshold_choice not in ('amount_aware', 'half')
        )
    group by model_version, fraud_probability
),

curve as (
    select
        costs.*,
        steps.model_version,
        steps.fraud_probability,
        steps.frauds,
        sum(steps.frauds) over at_or_above as caught,
        sum(steps.frauds) over (partition by steps.model_version) - sum(steps.frauds) over at_or_above as missed,
        sum(steps.legitimate) over at_or_above as false_alarms,
        sum(steps.fraud_amount) over at_or_above as amount_caught
    from steps
    cross join {{ ref('int_chosen_costs') }} as costs
    window at_or_above as (partition by steps.model_version order by steps.fraud_probability desc)
),

merits as (
    {% for choice, merit in [
        ('best_f1', f_score(1, 'curve.caught', 'curve.missed', 'curve.false_alarms')),
        ('best_f2', f_score(2, 'curve.caught', 'curve.missed', 'curve.false_alarms')),
        ('least_cost', net_savings('curve', 'curve.caught', 'curve.amount_caught', 'curve.false_alarms')),
    ] %}
        select
            curve.model_version,
            '{{ choice }}' as threshold_choice,
            curve.fraud_probability,
            {{ merit }} as merit
        from curve
        where curve.frauds > 0
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked as (
    select
        *,
        row_number() over (
            partition by model_version, threshold_choice order by merit desc, fraud_probability desc
        ) as place
    from merits
)

select
    wanted.model_version,
    wanted.threshold_choice,
    case
        when wanted.threshold_choice = 'amount_aware' then null
        when wanted.threshold_choice = 'half' then 0.5
        when ranked.merit > 0 then ranked.fraud_probability
        -- Where no threshold pays, 2 is one that no probability reaches.
        else 2
    end as alert_probability
from wanted
left join ranked
    on
        wanted.model_version = ranked.model_version
        and wanted.threshold_choice = ranked.threshold_choice
        and ranked.place = 1
