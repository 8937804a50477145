with

metrics as (
    select
        model_version,
        detector,
        split,
        {{ ranking_measures() }},
        max(case
            when all_legitimate = 0 or all_frauds = 0 then null
            when false_alarms * 100 <= all_legitimate then caught / all_frauds
            else 0
        end) as recall_at_1_percent_fpr
    from {{ ref('int_score_steps') }}
    group by model_version, detector, split
),

-- The infinitesimal jackknife: a row's influence is the derivative of average precision by its weight. A row
-- changes the precision of each fraud that scores at or below it.
slopes as (
    select
        model_version,
        detector,
        split,
        score,
        all_frauds,
        caught / (caught + false_alarms) as step_precision,
        sum(frauds * false_alarms / power(caught + false_alarms, 2)) over at_or_below as fraud_slope,
        sum(frauds * caught / power(caught + false_alarms, 2)) over at_or_below as legitimate_slope
    from {{ ref('int_score_steps') }}
    window at_or_below as (
        partition by model_version, detector, split order by score rows between unbounded preceding and current row
    )
),

-- An account's frauds come in bursts and are caught or missed together, so accounts are the unit of chance.
accounts as (
    select
        alerts.model_version,
        alerts.detector,
        alerts.split,
        alerts.account_key,
        sum(alerts.weight / nullif(slopes.all_frauds, 0) * case
            when alerts.is_fraud then slopes.step_precision - metrics.average_precision + slopes.fraud_slope
            else -slopes.legitimate_slope
        end) as influence,
        sum(case
            when alerts.is_alert then alerts.desk_share * alerts.weight * {{ alert_savings('costs', 'alerts') }} else 0
        end) as savings
    from {{ ref('int_desk_alerts') }} as alerts
    inner join slopes on {{ same_detector('alerts', 'slopes') }} and alerts.score = slopes.score
    inner join metrics on {{ same_detector('alerts', 'metrics') }}
    cross join {{ ref('int_chosen_costs') }} as costs
    group by alerts.model_version, alerts.detector, alerts.split, alerts.account_key
)

select
    accounts.model_version,
    accounts.detector,
    accounts.split,
    coalesce(max(metrics.average_precision), 0) as average_precision,
    max(metrics.roc_auc) as roc_auc,
    max(metrics.recall_at_1_percent_fpr) as recall_at_1_percent_fpr,
    sqrt(sum(power(accounts.influence, 2))) as precision_error,
    sqrt(sum(power(accounts.influence - booster.influence, 2))) as precision_gain_error,
    sqrt(sum(power(accounts.savings - booster.savings, 2))) as extra_savings_error
from accounts
inner join metrics on {{ same_detector('accounts', 'metrics') }}
left join accounts as booster
    on
        accounts.model_version = booster.model_version
        and accounts.split = booster.split
        and accounts.account_key = booster.account_key
        and booster.detector = 'xgboost'
group by accounts.model_version, accounts.detector, accounts.split
